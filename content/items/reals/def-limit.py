from fractions import Fraction

from lemmary import check, confirm, grid


def partial_sum(term, n):
    """The sum of term(0), …, term(n)."""
    return sum(term(k) for k in range(n + 1))


def halving(k):
    return Fraction(1, 2**k)


@check
def the_geometric_series_settles_near_two():
    assert partial_sum(halving, 3) == Fraction(15, 8)
    for n in grid(n=range(7, 15)):
        confirm({"s_n": partial_sum(halving, n), "s": 2, r"\varepsilon": Fraction(1, 100)})
