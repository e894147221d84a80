// Runs in V8 after KaTeX. Takes and returns JSON, so that a batch crosses the boundary once.
function refusals(batch) {
  const found = {};
  JSON.parse(batch).forEach(([tex, displayMode], index) => {
    try {
      katex.__parse(tex, { displayMode, strict: "ignore", macros: {} });
    } catch (error) {
      found[index] = String(error.rawMessage ?? error.message).toWellFormed();
    }
  });
  return JSON.stringify(found);
}
