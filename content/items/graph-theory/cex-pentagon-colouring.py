from itertools import combinations
from math import cos, sin, tau

from matplotlib.figure import Figure

from lemmary import check, confirm, figure, grid, use

ramsey = use("def-ramsey-number")

N = 5
RED = sum(ramsey.edge(v, (v + 1) % N) for v in range(N))


@check("1.1", "2.1", "2.2", "3.1")
def no_triangle_has_one_colour():
    assert ramsey.monochromatic(RED, N) == 0
    confirm({"n": N})
    for v in grid(v=range(N)):
        confirm({"n": N, "v": v})
        assert RED & ramsey.edge((v + 1) % N, (v - 1) % N) == 0
        assert RED & ramsey.edge((v + 2) % N, (v - 2) % N) != 0
    figure("Red sides (solid) and blue diagonals (dashed)", drawing())


def drawing():
    fig = Figure(figsize=(3, 3))
    axes = fig.add_axes((0, 0, 1, 1), xlim=(-1.2, 1.2), ylim=(-1.1, 1.3))
    axes.set_axis_off()
    places = [(sin(tau * v / N), cos(tau * v / N)) for v in range(N)]
    for u, v in combinations(range(N), 2):
        style = "C3-" if RED & ramsey.edge(u, v) else "C0--"
        axes.plot(*zip(places[u], places[v], strict=True), style, linewidth=2)
    for v, place in enumerate(places):
        axes.text(*place, v, ha="center", va="center", bbox={"boxstyle": "circle", "fc": "white"})
    return fig
