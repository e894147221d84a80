// On a narrow screen the theme hides the table of contents, so a topic's page gets a copy.
import { element } from "./site.js";

lemmary.onPage(() => {
  const entries = document.querySelector(".md-sidebar--secondary [data-md-component=toc]");
  const head = document.querySelector(".lm-topic > .lm-head");
  if (!entries || !head) return;
  const fold = element("details", { className: "lm-fold lm-contents" }, element("summary", {}, "Contents"));
  head.append(fold);
  const fill = () => {
    lemmary.typeset(entries);
    const lines = [...entries.querySelectorAll("a")].map((link) => {
      const nested = link.parentElement.parentElement !== entries;
      return element("li", { className: nested ? "nested" : "" }, element("a", { href: link.hash }, link.firstChild.cloneNode(true)));
    });
    fold.append(element("ul", {}, ...lines));
  };
  fold.addEventListener("toggle", fill, { once: true });
});
