// How many formulas are still TeX: on the whole page, or on the screen.
(everywhere) => {
  const onScreen = (formula) =>
    formula.checkVisibility({ contentVisibilityAuto: true }) && formula.getBoundingClientRect().top < innerHeight;
  const waiting = [...document.querySelectorAll(":is(tex-i, tex-d):not(:has(*))")];
  return waiting.filter((formula) => everywhere || onScreen(formula)).length;
}
