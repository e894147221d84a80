// The explorer. All its state is in the address: item, direction, depth and view.
import { canvas } from "./canvas.js";
import { layOut, levels, library } from "./neighbourhood.js";
import { element } from "./site.js";

const MOST_NODES = 400;
const LINES_IN_PART = 100;
const DEFAULTS = { item: "", direction: "deps", depth: "2", view: "graph" };
const NOTES = { imported: "quoted, not proved here", unchecked: "no check or audit", failing: "fails", blocked: "rests on a failure" };
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const state = () => ({ ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(location.search)) });
const query = (changes) => `?${new URLSearchParams({ ...state(), ...changes })}`;

function drawing(map, columns, focus) {
  const { nodes, arrows, width, height } = layOut(columns);
  const svg = map.querySelector("svg").cloneNode();
  svg.append(map.querySelector("marker").cloneNode(true));
  for (const { ends, path } of arrows) {
    const arrow = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
    for (const pair of Object.entries({ d: path, "data-ends": ends, "marker-end": "url(#lm-arrow)" })) arrow.setAttribute(...pair);
  }
  const links = nodes.map(({ item, left, top }) => {
    const marks = `${item.status}${item === focus ? " focus" : ""}${item.kind === "false-statement" ? " false" : ""}`;
    const link = element(
      "a",
      { className: `lm-node ${marks}`, href: item === focus ? item.href : query({ item: item.id }), style: `left:${left}px;top:${top}px` },
      element("small", {}, `${item.kindName} · ${item.status}`),
      element("span", { innerHTML: item.short || item.title }),
    );
    link.dataset.page = item.href;
    return link;
  });
  return element("div", { className: "lm-flow", style: `width:${width}px;height:${height}px` }, svg, ...links);
}

// The nearest levels that fit, and how many items that leaves out.
function trimmed(found) {
  let room = MOST_NODES;
  const kept = found.map((level) => level.slice(0, Math.max(0, (room -= level.length) + level.length)));
  return [kept.filter((level) => level.length), Math.max(0, -room)];
}

function line(item) {
  const note = (item.result || item.status !== "unchecked") && NOTES[item.status];
  const link = element("a", { className: "lm-ref", href: item.href, innerHTML: item.title });
  const kind = element("small", { className: item.kind === "false-statement" ? "lm-false" : "" }, item.kindName);
  const status = element("small", { className: `lm-status ${item.status}` }, note ? `${item.status}: ${note}` : item.status);
  return element("li", { className: note ? `called-out ${item.status}` : "" }, kind, " ", link, " ", status);
}

export function open(page) {
  const [form, caption, frame, list] = ["form", "[role=status]", ".lm-canvas", ".lm-reading"].map((s) => page.querySelector(s));
  const [map, mapCaption] = [frame.firstElementChild, caption.textContent];
  const field = (name) => form.elements.namedItem(name);
  const view = canvas(frame);
  const approach = new IntersectionObserver((entries) => lemmary.typeset(...entries.filter((e) => e.isIntersecting).map((e) => e.target)), { rootMargin: "100% 0px" });

  function showGraph(item, { direction, depth }) {
    const side = (way) => trimmed(direction === way || direction === "both" ? levels(item, way, parseInt(depth) || Infinity) : []);
    const [[below, cutBelow], [above, cutAbove]] = [side("deps"), side("users")];
    frame.replaceChildren(drawing(map, [...below.reverse(), [item], ...above], item));
    const cut = cutBelow + cutAbove ? ` ${counted(cutBelow + cutAbove, "further item")} did not fit; the reading order lists all.` : "";
    return `${counted(below.flat().length + above.flat().length, "item")} around this one, each at its shortest distance. Click a node to focus it.${cut}`;
  }

  function showList(item, { direction }) {
    const ways = direction === "both" ? ["deps", "users"] : [direction === "users" ? "users" : "deps"];
    const found = ways.flatMap((way) => levels(item, way, Infinity).flat());
    const tally = (status) => found.filter((other) => other.result && other.status === status).length;
    const order = [...new Set([...found, item])].sort((a, b) => a.rank - b.rank);
    for (let first = 0; first < order.length; first += LINES_IN_PART) {
      const lines = order.slice(first, first + LINES_IN_PART).map(line);
      approach.observe(list.appendChild(element("ol", { start: first + 1 }, ...lines)));
    }
    return `${counted(found.length, "item")} at any depth, each after all that it rests on: ${counted(tally("imported"), "imported result")} and ${counted(tally("unchecked"), "unchecked result")}.`;
  }

  async function show() {
    const now = state();
    for (const name in DEFAULTS) field(name).value = now[name];
    const items = now.item ? await library() : [];
    const item = items.find(({ id }) => id === now.item) ?? items.find(({ plain }) => plain.toLowerCase() === now.item.toLowerCase());
    frame.hidden = Boolean(item) && now.view === "list";
    list.hidden = !frame.hidden;
    list.replaceChildren();
    approach.disconnect();
    field("depth").disabled = frame.hidden;
    if (item) {
      const title = element("a", { className: "lm-ref", href: item.href, innerHTML: item.title });
      caption.replaceChildren(`${item.kindName}: `, title, ". ", (frame.hidden ? showList : showGraph)(item, now));
    } else {
      frame.replaceChildren(map);
      caption.textContent = now.item ? `No item has the id or title “${now.item}”. ${mapCaption}` : mapCaption;
    }
    lemmary.typeset(frame, caption);
    view.fit(0.7);
    const start = frame.querySelector(".focus") ?? frame.querySelector(".lm-node");
    if (start && !frame.hidden) view.centre(start);
  }

  function go(address) {
    history.pushState(null, "", address);
    show();
  }

  async function suggest({ target }) {
    const words = target.value.toLowerCase().split(/\s+/);
    const matches = (await library()).filter(({ id, plain }) => words.every((word) => `${id} ${plain}`.toLowerCase().includes(word)));
    target.list.replaceChildren(...matches.slice(0, 30).map(({ id, plain }) => new Option(plain, id)));
  }

  form.hidden = false;
  form.addEventListener("change", () => go(query(Object.fromEntries(new FormData(form)))));
  form.addEventListener("submit", (event) => event.preventDefault());
  field("item").addEventListener("input", suggest);
  const buttons = { map: () => go(location.pathname), in: () => view.zoom(1.25), out: () => view.zoom(0.8), fit: () => view.fit() };
  for (const [name, action] of Object.entries(buttons)) field(name).addEventListener("click", action);
  frame.addEventListener("click", (event) => {
    const node = event.target.closest("a[href^='?']");
    if (!node || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    go(node.href);
  });
  addEventListener("popstate", () => page.isConnected && show());
  show();
}
