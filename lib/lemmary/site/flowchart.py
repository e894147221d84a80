"""A small graph laid out by Graphviz, top to bottom, for nodes that are HTML of one size."""

from contextlib import redirect_stderr
from dataclasses import dataclass
from io import StringIO

from lemmary.graph.dependencies import Edges

WIDTH, HEIGHT = 168, 56
"""Of a node, in CSS pixels; Graphviz takes them for points."""
QUICK_ABOVE = 80


@dataclass(frozen=True)
class Flowchart:
    width: int
    height: int
    nodes: list[tuple[str, int, int]]
    """Each with its top left corner."""
    arrows: list[tuple[int, int, str]]
    """From one node to another, by their places in `nodes`, along an SVG path."""


def lay_out(needs: Edges) -> Flowchart:
    """An arrow runs from each of `needs[id]` to `id`. Graphviz sees only numbers, never a title."""
    import pygraphviz

    ids = list(needs)
    number = {id: index for index, id in enumerate(ids)}
    pairs = sorted((number[need], number[id]) for id in ids for need in needs[id])
    linked = {n for pair in pairs for n in pair}
    effort = "nslimit=1 nslimit1=1 mclimit=0.1 splines=line" if len(ids) > QUICK_ABOVE else ""
    # Nodes with no arrow would make one long row, so invisible arrows stack them.
    loose = [n for n in range(len(ids)) if n not in linked]
    across = 2 if pairs else 4
    source = [
        f"digraph {{ graph [nodesep=0.2 ranksep=0.42 {effort}]",
        f'node [shape=box fixedsize=true label="" width={WIDTH / 72} height={HEIGHT / 72}]',
        "edge [arrowhead=none]",
        *map(str, range(len(ids))),
        *(f"{a} -> {b}" for a, b in pairs),
        *(f"{a} -> {b} [style=invis]" for a, b in zip(loose, loose[across:], strict=False)),
        "}",
    ]
    graph = pygraphviz.AGraph(string="\n".join(source))
    with redirect_stderr(StringIO()):  # Past 1,000 nodes, it warns that this may take long.
        drawing = graph.draw(format="plain", prog="dot")
    lines = drawing.decode().replace("\\\n", "").splitlines()
    width, height = (round(float(inches) * 72) for inches in lines[0].split()[2:])

    def point(x: str, y: str) -> tuple[int, int]:
        return round(float(x) * 72), height - round(float(y) * 72)

    corners, arrows = {}, []
    for kind, *fields in map(str.split, lines[1:]):
        if kind == "node":
            x, y = point(*fields[1:3])
            corners[int(fields[0])] = (x - WIDTH // 2, y - HEIGHT // 2)
        elif kind == "edge" and "invis" not in fields:
            values = fields[3 : 3 + 2 * int(fields[2])]
            first, *rest = ("{} {}".format(*p) for p in map(point, values[::2], values[1::2]))
            arrows.append((int(fields[0]), int(fields[1]), f"M{first}C{' '.join(rest)}"))
    return Flowchart(width, height, [(id, *corners[n]) for n, id in enumerate(ids)], arrows)
