from lemmary import check, confirm, grid, refute, use

graphs = use("def-graph")


@check("1.1", "2.1")
def every_graph_on_up_to_four_vertices():
    for g in grid(g=[g for n in range(1, 5) for g in graphs.all_graphs(n)]):
        odd = {v for v in g.vertices if g.degree(v) % 2 == 1}
        confirm({"V": g.vertices, "O": odd, r"\deg": g.degree})
        with refute("the vertices of even degree are even in number"):
            assert len(g.vertices - odd) % 2 == 0
