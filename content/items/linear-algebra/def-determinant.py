from itertools import combinations, permutations
from math import prod

from sympy import Matrix, symbols

from lemmary import check, confirm, identity


def inversions(tau):
    """How many pairs a permutation inverts, given the list of its values."""
    return sum(1 for earlier, later in combinations(tau, 2) if earlier > later)


def sign(tau):
    return (-1) ** inversions(tau)


def determinant(A):
    rows = range(A.rows)
    return sum(sign(tau) * prod(A[i, tau[i]] for i in rows) for tau in permutations(rows))


@check
def known_values():
    assert [sign(tau) for tau in [(0, 1, 2), (1, 0, 2), (1, 2, 0)]] == [1, -1, 1]
    assert determinant(Matrix([[2, 0, 1], [1, 3, 2], [1, 1, 4]])) == 18


@check
def agrees_with_the_usual_determinant():
    A = Matrix(3, 3, symbols("a:3:3"))
    identity(determinant(A), A.det())


@check
def the_displayed_formulas():
    inverse = [[3, -1], [-5, 2]]
    entries = dict(zip("pqrs", symbols("p q r s", real=True), strict=True))
    confirm({"d": 2, "A": [[2, 1], [5, 3]], "B": inverse, "C": inverse, **entries})
