from lemmary import check, confirm, grid, refute, require, use

graphs = use("def-graph")


@check("1.1", "2.1")
def every_graph_on_up_to_four_vertices():
    for g in grid(g=[g for n in range(1, 5) for g in graphs.all_graphs(n)]):
        hands = {(v, edge) for edge in g.edges for v in edge}
        confirm({"V": g.vertices, "E": g.edges, "H": hands, r"\deg": g.degree})
        require("a graph with no edges", len(g.edges) == 0)
        with refute("the degrees add up to the number of edges"):
            assert sum(map(g.degree, g.vertices)) == len(g.edges)
