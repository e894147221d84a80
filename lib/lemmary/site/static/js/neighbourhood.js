// The items around one item, and their places in columns by distance.
import { root } from "./site.js";

const COLUMN = 236;
const ROW = 64;
export const NODE = { width: 168, height: 56 };
let loading;

// Items in a valid reading order, each with its dependencies and its users.
export function library() {
  return (loading ??= (async () => {
    const data = await (await fetch(new URL("assets/lemmary/graph.json", root))).json();
    const folder = new URL("items/", root).href;
    const items = data.items.map(([id, kind, status, result, title, short, plain], rank) => ({
      id, kind, status, result, title, short, plain, rank,
      kindName: data.kinds[kind],
      href: folder + encodeURIComponent(id) + data.ending,
      users: [],
    }));
    items.forEach((item, rank) => {
      item.deps = data.items[rank].at(-1).map((dep) => items[dep]);
      item.deps.forEach((dep) => dep.users.push(item));
    });
    return items;
  })());
}

// One list for each distance from `start`, along `way`, which is "deps" or "users".
export function levels(start, way, depth) {
  const seen = new Set([start]);
  const found = [];
  for (let level = [start]; found.length < depth; ) {
    level = level.flatMap((item) => item[way]).filter((item) => !seen.has(item) && seen.add(item));
    if (!level.length) break;
    found.push(level);
  }
  return found;
}

// A level is in the order of the nodes that brought it in, which keeps most arrows from crossing.
export function layOut(columns) {
  const rows = Math.max(...columns.map((column) => column.length));
  const nodes = columns.flatMap((column, x) =>
    column.map((item, y) => ({ item, column: x, left: x * COLUMN, top: (y + (rows - column.length) / 2) * ROW })),
  );
  const place = new Map(nodes.map(({ item }, index) => [item, index]));
  const arrows = nodes.flatMap((head, to) =>
    head.item.deps
      .map((dep) => place.get(dep))
      .filter((from) => nodes[from]?.column === head.column - 1)
      .map((from) => {
        const [x, a, b] = [head.left, nodes[from].top + NODE.height / 2, head.top + NODE.height / 2];
        const [start, middle] = [x - COLUMN + NODE.width, x - (COLUMN - NODE.width) / 2];
        return { ends: `${from} ${to}`, path: `M${start} ${a}C${middle} ${a} ${middle} ${b} ${x - 8} ${b}h8` };
      }),
  );
  return { nodes, arrows, width: (columns.length - 1) * COLUMN + NODE.width, height: rows * ROW };
}
