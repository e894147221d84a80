// The search box, in the theme's place and with its keys: / or s or f opens it, Escape closes it.
import { KEY, filters, find } from "./search-index.js";
import { element, root } from "./site.js";

const AT_A_TIME = 10;
const PAUSE_MS = 80;
const FILTERS = { kind: "Any kind", status: "Any status", category: "Any category" };
const box = document.querySelector(".lm-search");
const input = box?.querySelector("input");
const toggle = document.getElementById("__search");
const choices = element("div", { className: "lm-filters" });
const count = element("span", { role: "status" }, "Type to search");
const list = element("ol", { className: "lm-results" });
const more = element("button", { className: "lm-button", hidden: true }, "More results");
let found = [];
let latest = Promise.resolve();
let turn = 0;
let prepared;

function entry({ meta, content, excerpt }) {
  const title = element("b", { innerHTML: meta.label });
  const text = excerpt.replaceAll(KEY, "").replaceAll("<mark></mark>", "").trim();
  const opening = content.replaceAll(KEY, "").slice(meta.title.length + 1, meta.title.length + 160);
  const status = meta.status ? [" · ", element("span", { className: `lm-status ${meta.status}` }, meta.status)] : [];
  const words = text.includes("<mark>") ? element("p", { innerHTML: text }) : element("p", {}, opening);
  const link = element("a", { href: new URL(meta.href, root) }, element("small", {}, meta.kind, ...status), title, words);
  return element("li", {}, link);
}

async function extend(shown, mine) {
  const pages = await Promise.all(found.slice(shown, shown + AT_A_TIME).map((result) => result.data()));
  if (mine !== turn) return;
  list.replaceChildren(...[...list.children].slice(0, shown), ...pages.map(entry));
  more.hidden = list.children.length >= found.length;
  lemmary.typeset(list);
}

async function search() {
  const mine = ++turn;
  const query = input.value.trim();
  const chosen = [...choices.querySelectorAll("select")].filter(({ value }) => value);
  const asked = query || chosen.length;
  if (asked) count.textContent = "Searching…";
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  if (mine !== turn) return;
  const results = asked ? await find(query, Object.fromEntries(chosen.map((s) => [s.name, s.value]))) : [];
  if (mine !== turn) return;
  found = results;
  await extend(0, mine);
  if (mine !== turn) return;
  count.textContent = asked ? `${found.length} result${found.length === 1 ? "" : "s"}` : "Type to search";
}

async function prepare() {
  box.querySelector(".md-search__scrollwrap").append(choices, list, more);
  choices.append(count);
  const values = await filters();
  for (const [name, any] of Object.entries(FILTERS)) {
    const options = values(name).map((value) => new Option(value));
    count.before(element("select", { name, ariaLabel: `Filter by ${name}` }, new Option(any, ""), ...options));
  }
}

function open(state) {
  toggle.checked = state;
  if (state) prepared ??= prepare();
  else document.activeElement.blur();
}

function step(by) {
  const stops = [input, ...list.querySelectorAll("a")];
  stops.at((stops.indexOf(document.activeElement) + by) % stops.length).focus();
}

if (box) {
  input.addEventListener("focus", () => open(true));
  toggle.addEventListener("change", () => toggle.checked && input.focus());
  box.addEventListener("input", () => (latest = search()));
  more.addEventListener("click", () => extend(list.children.length, turn));
  list.addEventListener("click", () => open(false));
  input.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await latest;
    list.querySelector("a")?.click();
  });
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (toggle.checked && key === "Escape") open(false);
    else if (toggle.checked && key.match(/^Arrow(Up|Down)$/) && !target.matches("select")) step(key === "ArrowUp" ? -1 : 1);
    else if (["/", "s", "f"].includes(key) && !target.matches("input[type=text], input:not([type]), select, textarea")) {
      open(true);
      input.focus();
      input.select();
    } else return;
    event.preventDefault();
  });
}
