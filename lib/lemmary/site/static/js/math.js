// Typesets the first screen before it is painted, and the rest as the reader approaches it.
// It is a classic script, since browsers refuse modules on a page opened from disk.
(() => {
  const FORMULAS = "tex-i, tex-d";
  const done = new WeakSet();

  // A browser may break a line after any typeset box, so the punctuation that follows joins it.
  function bind(formula) {
    const text = formula.nextSibling;
    const marks = text?.nodeType === Node.TEXT_NODE && text.data.match(/^[.,;:!?)]+/)?.[0];
    const box = formula.querySelector(".katex-html")?.lastElementChild;
    if (!marks || !box) return;
    text.deleteData(0, marks.length);
    box.append(Object.assign(document.createElement("span"), { className: "lm-stop", textContent: marks }));
  }

  function render(formula) {
    if (done.has(formula)) return;
    done.add(formula);
    formula.dataset.tex = formula.textContent;
    // Not every screen reader takes a link's name from MathML.
    const link = formula.closest("a");
    if (link?.textContent.trim() === formula.textContent) link.ariaLabel = formula.textContent;
    katex.render(formula.dataset.tex, formula, {
      displayMode: formula.localName === "tex-d",
      throwOnError: false,
      strict: "ignore",
    });
    if (formula.localName === "tex-i") bind(formula);
  }

  // What is wider than its line scrolls by itself, and so must be reachable by keyboard.
  function fit(formulas) {
    const wide = formulas.filter((formula) => {
      if (formula.localName === "tex-d") return formula.scrollWidth > formula.clientWidth + 1;
      const block = formula.closest("p, li, h1, h3, dd");
      return block && !formula.closest(".lm-node, td") && formula.offsetWidth > block.clientWidth + 1;
    });
    for (const formula of wide) {
      formula.classList.add("wide");
      if (!formula.closest("a, summary")) formula.tabIndex = 0;
    }
  }

  function typeset(...roots) {
    const formulas = roots.flatMap((root) => [...root.querySelectorAll(FORMULAS)]);
    const fresh = formulas.filter((formula) => !done.has(formula));
    fresh.forEach(render);
    if (fresh.length) document.fonts.ready.then(() => requestAnimationFrame(() => fit(fresh)));
  }

  const approach = new IntersectionObserver(
    (entries) => {
      const near = entries.filter((entry) => entry.isIntersecting).map((entry) => entry.target);
      near.forEach((block) => approach.unobserve(block));
      typeset(...near);
    },
    { rootMargin: "100% 0px" },
  );

  function onScreen(block) {
    const { top, bottom } = block.getBoundingClientRect();
    return bottom >= 0 && top <= innerHeight;
  }

  // Items above the target change height as they are laid out, so go back to it until it rests.
  function land(target) {
    let frames = 30;
    const stop = () => (frames = 0);
    for (const type of ["wheel", "touchstart", "keydown", "pointerdown"]) {
      addEventListener(type, stop, { once: true, passive: true });
    }
    for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) {
      fold.open = true;
    }
    (function settle() {
      if (frames-- <= 0) return;
      target.scrollIntoView();
      requestAnimationFrame(settle);
    })();
  }

  function target() {
    try {
      return document.getElementById(decodeURIComponent(location.hash.slice(1)));
    } catch {
      return null; // The anchor is not valid percent-encoding.
    }
  }

  function arrive() {
    const item = target()?.closest(".lm-inlined");
    if (!item || onScreen(target()) && item.querySelector(".katex")) return;
    typeset(item);
    land(target());
  }

  function start() {
    approach.disconnect();
    const article = document.querySelector(".md-content__inner") ?? document.body;
    const page = article.querySelector(":scope > #lm-content") ?? article;
    if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward") arrive();
    const blocks = [...page.children, ...document.querySelectorAll(".md-sidebar")];
    const withMath = blocks.filter((block) => block.querySelector(FORMULAS));
    const first = withMath.filter((block) => !block.matches(".md-sidebar") && onScreen(block));
    typeset(...first);
    withMath.forEach((block) => approach.observe(block));
  }

  window.lemmary = {
    typeset,
    // Calls `enter` now, and for each page that Material's instant navigation brings in.
    onPage(enter) {
      let seen;
      const once = () => {
        const page = document.querySelector(".md-content");
        if (page !== seen) enter();
        seen = page;
      };
      once();
      window.document$?.subscribe(once);
    },
  };
  lemmary.onPage(start);
  addEventListener("hashchange", arrive);

  let unfolded = [];
  addEventListener("beforeprint", () => {
    typeset(document);
    unfolded = [...document.querySelectorAll(".md-content details:not([open])")];
    unfolded.forEach((fold) => (fold.open = true));
  });
  addEventListener("afterprint", () => unfolded.forEach((fold) => (fold.open = false)));
})();
