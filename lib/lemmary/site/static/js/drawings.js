// Trees and flowcharts: a node lights up its arrows, and a click elsewhere enlarges the chart.
import { element } from "./site.js";

const SMALLEST_ZOOM = 0.72;

// Each arrow that touches the node, with the nodes at its ends.
function arrows(node) {
  const flow = node.closest(".lm-flow");
  if (flow) {
    const nodes = [...flow.querySelectorAll(".lm-node")];
    return [...flow.querySelectorAll("[data-ends]")]
      .map((path) => [path, ...path.dataset.ends.split(" ").map((index) => nodes[index])])
      .filter((arrow) => arrow.includes(node));
  }
  const column = node.parentElement;
  const row = (other) => other.style.getPropertyValue("--r");
  const reaches = (path, other) => `${path.getAttribute("d")}M`.includes(` 2 ${row(other)}M`);
  const out = column.nextElementSibling?.children[[...column.children].indexOf(node)];
  const heads = [...(out?.parentElement.nextElementSibling.children ?? [])];
  const before = column.previousElementSibling;
  const tails = [...(before?.children ?? [])].map((path, i) => [path, before.previousElementSibling.children[i]]);
  return [
    ...(out ? [[out, ...heads.filter((head) => reaches(out, head))]] : []),
    ...tails.filter(([path]) => reaches(path, node)).map(([path, tail]) => [strand(path, row(tail), row(node)), tail]),
  ];
}

// A node's arrows are one path, so a copy stands for the one that is meant.
function strand(path, from, to) {
  const copy = path.parentElement.appendChild(path.cloneNode());
  copy.setAttribute("d", `M0 ${from}C1 ${from} 1 ${to} 2 ${to}`);
  copy.classList.add("strand");
  return copy;
}

function light({ target }) {
  document.querySelectorAll(".strand").forEach((copy) => copy.remove());
  document.querySelectorAll(":is(.lm-tree, .lm-flow) .lit").forEach((lit) => lit.classList.remove("lit"));
  const node = target.closest?.(".lm-node");
  if (node) arrows(node).flat().forEach((part) => part.classList.add("lit"));
}

function enlarge(figure) {
  const chart = figure.firstElementChild;
  const close = element("button", { className: "lm-button" }, "Close");
  const dialog = element("dialog", { className: "lm-enlarged", ariaLabel: "The chart, enlarged" }, close);
  figure.style.height = `${figure.offsetHeight}px`;
  figure.after(dialog);
  dialog.append(chart);
  dialog.addEventListener("click", ({ target }) => target.closest("a, .lm-preview") || dialog.close());
  dialog.addEventListener("close", () => {
    figure.append(chart);
    figure.style.height = "";
    dialog.remove();
  });
  dialog.showModal();
}

lemmary.onPage(() => {
  for (const figure of document.querySelectorAll(".lm-drawing")) {
    figure.before(element("button", { className: "lm-enlarge", onclick: () => enlarge(figure) }, "Enlarge"));
    figure.addEventListener("click", ({ target }) => target.closest("a") || enlarge(figure));
    const flow = figure.querySelector(".lm-flow");
    if (flow) {
      const fit = (figure.clientWidth - 24) / parseFloat(flow.style.width);
      flow.style.zoom = Math.max(SMALLEST_ZOOM, Math.min(1, fit));
      figure.scrollLeft = (figure.scrollWidth - figure.clientWidth) / 2;
    } else figure.scrollLeft = figure.scrollWidth;
  }
});
document.addEventListener("pointerover", light);
document.addEventListener("focusin", light);
