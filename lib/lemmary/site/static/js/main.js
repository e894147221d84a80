import "./previews.js";
import "./steps.js";
import "./drawings.js";
import "./search.js";
import "./contents.js";

lemmary.onPage(async () => {
  const explorer = document.querySelector(".lm-explorer");
  if (explorer) (await import("./explorer.js")).open(explorer);
});
