// The baseline: every formula is typeset, and every item laid out, as the page loads.
addEventListener("DOMContentLoaded", () => {
  for (const item of document.querySelectorAll(".lm-inlined")) item.style.contentVisibility = "visible";
  lemmary.typeset(document);
});
