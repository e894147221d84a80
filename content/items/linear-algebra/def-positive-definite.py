from itertools import product

from sympy import Matrix, eye, sqrt

from lemmary import check, confirm, use

matrices = use("def-matrix-product")


def is_positive_definite(V):
    return V.is_symmetric() and V.is_positive_definite


def norm(x, V):
    return sqrt(matrices.inner(x, V * Matrix(x)))


def small_matrices():
    """The positive definite 2×2 matrices with diagonal entries 1 or 3 and integer entries."""
    entries = product([1, 3], range(-2, 3), [1, 3])
    return [Matrix([[p, q], [q, r]]) for p, q, r in entries if q * q < p * r]


@check
def known_values():
    V = Matrix([[2, 1], [1, 3]])
    assert norm([1, -2], V) == sqrt(10)
    assert norm([3, 4], eye(2)) == 5
    confirm({"V": V, "x": [1, -2], "d": 2})


@check
def which_matrices_qualify():
    assert [is_positive_definite(V) for V in small_matrices()] == [True] * 12
    assert not is_positive_definite(Matrix([[1, 1], [1, 1]]))
    assert not is_positive_definite(Matrix([[1, 2], [2, 1]]))
    assert not is_positive_definite(Matrix([[2, 1], [0, 2]]))
