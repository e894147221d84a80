from itertools import combinations
from typing import NamedTuple

from lemmary import check


class Graph(NamedTuple):
    vertices: frozenset
    edges: frozenset

    def degree(self, v):
        return sum(v in edge for edge in self.edges)


def graph(n, pairs):
    """The graph on the vertices 0, ..., n - 1 that joins these pairs."""
    return Graph(frozenset(range(n)), frozenset(map(frozenset, pairs)))


def complete(n):
    return graph(n, combinations(range(n), 2))


def all_graphs(n):
    pairs = list(combinations(range(n), 2))
    return [graph(n, some) for size in range(len(pairs) + 1) for some in combinations(pairs, size)]


@check
def a_triangle_with_a_tail():
    paw = graph(4, [(0, 1), (1, 2), (2, 0), (0, 3)])
    assert [paw.degree(v) for v in range(4)] == [3, 2, 2, 1]
    assert len(complete(5).edges) == 10
    assert [len(set(all_graphs(n))) for n in range(5)] == [1, 1, 2, 8, 64]
