from functools import cache
from itertools import combinations, count

from lemmary import check

# A set of edges is an integer with one bit for each edge, and a colouring is its set of red edges.


def edge(u, v):
    u, v = sorted((u, v))
    return 1 << (v * (v - 1) // 2 + u)


def colourings(n):
    return range(2 ** (n * (n - 1) // 2))


@cache
def cliques(n, size):
    """The edges within each set of `size` vertices of the complete graph on n."""
    sets = combinations(range(n), size)
    return [sum(edge(u, v) for u, v in combinations(vertices, 2)) for vertices in sets]


def monochromatic(red, n, s=3, t=3):
    """How many red sets of s vertices and blue sets of t vertices the colouring has."""
    reds = [edges for edges in cliques(n, s) if edges & red == edges]
    blues = [edges for edges in cliques(n, t) if edges & red == 0]
    return len(reds) + len(blues)


def ramsey(s, t):
    return next(n for n in count(1) if all(monochromatic(red, n, s, t) for red in colourings(n)))


@check
def known_values():
    assert sorted(cliques(4, 2)) == [1, 2, 4, 8, 16, 32]
    assert len(colourings(4)) == 64
    assert monochromatic(edge(0, 1) + edge(1, 2) + edge(2, 0), 4) == 1
    assert monochromatic(edge(0, 1), 4) == 2
    assert [(ramsey(2, t), ramsey(t, 2)) for t in (2, 3, 4)] == [(2, 2), (3, 3), (4, 4)]
