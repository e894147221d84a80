// A link to an item shows that item's statement and status in place, taken from its own page.
import { element } from "./site.js";

const LINKS = "a.lm-ref, a.lm-node:not(.topic)";
const pages = new Map();
const card = element("div", { className: "lm-preview md-typeset", id: "lm-preview", popover: "manual" });
card.setAttribute("role", "dialog");
card.setAttribute("aria-label", "Preview");
card.tabIndex = 0;
let current = null;
let timer;
let touched = false;

async function parts(address) {
  const response = await fetch(address);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const item = page.querySelector(".lm-item");
  for (const name of ["href", "src"]) {
    for (const node of item.querySelectorAll(`[${name}]`)) {
      node.setAttribute(name, new URL(node.getAttribute(name), address));
    }
  }
  const statement = item.querySelector(".lm-statement");
  statement.querySelector("#statement")?.remove();
  statement.querySelectorAll("[id]").forEach((node) => node.removeAttribute("id"));
  return [
    element("p", { className: "lm-chips" }, item.querySelector(".lm-kind"), item.querySelector(".lm-status")),
    element("a", { className: "lm-preview-title", href: address }, ...item.querySelector("h1").childNodes, " →"),
    statement,
  ];
}

function place(link) {
  const { left, top, bottom } = link.getBoundingClientRect();
  const below = innerHeight - bottom > Math.min(top, 260);
  Object.assign(card.style, {
    left: `${Math.max(8, Math.min(left, innerWidth - card.offsetWidth - 8))}px`,
    top: below ? `${bottom + 6}px` : "auto",
    bottom: below ? "auto" : `${innerHeight - top + 6}px`,
    maxHeight: `${Math.min(420, (below ? innerHeight - bottom : top) - 14)}px`,
  });
}

async function show(link) {
  current = link;
  const address = link.dataset.page ?? link.href;
  if (!pages.has(address)) pages.set(address, parts(address).catch(() => null));
  const content = await pages.get(address);
  if (current !== link || !content) return;
  // Outside an open dialog it could not be reached.
  (link.closest("dialog") ?? document.body).append(card);
  card.replaceChildren(...content);
  card.showPopover();
  lemmary.typeset(card);
  place(link);
}

function hide() {
  clearTimeout(timer);
  current = null;
  card.remove();
}

function linkAt(target) {
  return card.contains(target) ? null : target.closest?.(LINKS);
}

function later(action, delay) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType === "touch") return;
  const link = linkAt(target);
  if (card.contains(target) || (link && link === current)) clearTimeout(timer);
  else later(link ? () => show(link) : hide, link?.matches(".lm-node") ? 600 : 250);
});
document.addEventListener("focusin", ({ target }) => {
  const link = linkAt(target);
  if (link?.matches(":focus-visible")) later(() => show(link), 150);
  else if (!link && !card.contains(target)) hide();
});
document.addEventListener("pointerdown", ({ pointerType }) => (touched = pointerType === "touch"));
// The first tap previews, and a second follows the link.
document.addEventListener(
  "click",
  (event) => {
    const link = linkAt(event.target);
    if (touched && link && link !== current && !event.defaultPrevented) {
      event.preventDefault();
      event.stopPropagation();
      show(link);
    } else if (!card.contains(event.target)) hide();
  },
  true,
);
document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
addEventListener("scroll", () => card.isConnected && current && place(current), { passive: true });
lemmary.onPage(hide);
