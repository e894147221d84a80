// Resolves once the page has been painted with its fonts. A frame's callback precedes its paint.
async () => {
  await new Promise(requestAnimationFrame);
  await document.fonts.ready;
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}
