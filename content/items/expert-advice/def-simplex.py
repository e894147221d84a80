from fractions import Fraction
from itertools import product

from lemmary import check


def contains(k, p):
    return len(p) == k and all(entry >= 0 for entry in p) and sum(p) == 1


def support(p):
    """Indices count from 1, as on the page."""
    return {i for i, entry in enumerate(p, 1) if entry > 0}


def points(k, denominator):
    """Every probability vector of length k whose entries are multiples of 1/denominator."""
    entries = [Fraction(j, denominator) for j in range(denominator + 1)]
    return [p for p in product(entries, repeat=k) if contains(k, p)]


def average(p, values):
    return sum(weight * value for weight, value in zip(p, values, strict=True))


@check
def known_values():
    half = Fraction(1, 2)
    assert points(2, 2) == [(0, 1), (half, half), (1, 0)]
    assert not any(contains(2, p) for p in [(2, -1), (half, 0), (1, 0, 0)])
    assert support((half, 0, half)) == {1, 3}
    assert average((half, 0, half), (2, 100, 6)) == 4
