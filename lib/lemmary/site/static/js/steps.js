// Pointing at a fact or step lights up what it uses, and the steps that use it.
let pointed = null;

function uses(row) {
  const scope = row.id.slice(0, row.id.lastIndexOf(row.matches(".lm-step") ? "step-" : "fact-"));
  const linked = [...row.querySelectorAll(":scope > div :is(.lm-cite, .lm-tags > a)")];
  const noted = [...row.querySelectorAll("[data-steps]")].flatMap((tag) => tag.dataset.steps.split(" "));
  return [...linked.map((link) => decodeURIComponent(link.hash.slice(1))), ...noted.map((n) => `${scope}step-${n}`)];
}

function point({ target }) {
  const row = target.closest?.(".lm-row[id]") ?? null;
  if (row === pointed) return;
  for (const lit of document.querySelectorAll(".lm-row:is(.pointed, .used, .user)")) {
    lit.classList.remove("pointed", "used", "user");
  }
  pointed = row;
  if (!row) return;
  row.classList.add("pointed");
  for (const id of uses(row)) document.getElementById(id)?.classList.add("used");
  for (const step of row.closest(".lm-item").querySelectorAll(".lm-step")) {
    if (step !== row && uses(step).includes(row.id)) step.classList.add("user");
  }
}

document.addEventListener("pointerover", point);
document.addEventListener("focusin", point);
