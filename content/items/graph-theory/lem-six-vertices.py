from collections import Counter
from itertools import combinations

from lemmary import check, confirm, grid, refute, table, use

ramsey = use("def-ramsey-number")


@check("1.1")
def three_edges_at_a_vertex_agree():
    for colours in grid(colours=range(2**5)):
        r = colours.bit_count()
        confirm({"r": r, "b": 5 - r})


@check("2.1", "2.2")
def three_red_edges_at_a_vertex_are_enough():
    spokes = sum(ramsey.edge(0, v) for v in (1, 2, 3))
    rim = [ramsey.edge(u, v) for u, v in combinations((1, 2, 3), 2)]
    for xy, xz, yz in grid(xy=[0, rim[0]], xz=[0, rim[1]], yz=[0, rim[2]]):
        assert ramsey.monochromatic(spokes + xy + xz + yz, 4) > 0


@check("3.1")
def every_colouring():
    tally = Counter()
    for red in grid(red=ramsey.colourings(6)):
        triangles = ramsey.monochromatic(red, 6)
        assert triangles >= 2
        tally[triangles] += 1
    with refute("there are always three"):
        assert min(tally) >= 3
    table(
        "Colourings by their count",
        ["monochromatic triangles", "colourings"],
        sorted(tally.items()),
    )
