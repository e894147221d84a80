from sympy import Matrix

from lemmary import check, confirm, grid


def product(A, B):
    """The matrix product, entry by entry."""
    return Matrix(A.rows, B.cols, lambda i, k: sum(A[i, j] * B[j, k] for j in range(A.cols)))


def inner(x, y):
    return product(Matrix(x).T, Matrix(y))[0]


def outer(x, y):
    return product(Matrix(x), Matrix(y).T)


A = Matrix([[1, 2, 0], [0, -1, 3]])
B = Matrix([[2, 1], [1, 0], [4, -2]])


@check
def known_values():
    assert product(A, B) == Matrix([[4, 1], [11, -6]])
    assert inner([1, 2], [3, -4]) == -5
    assert outer([1, 2], [3, -4]) == Matrix([[3, -4], [6, -8]])


@check
def the_displayed_formulas():
    vectors = {"d": 2, "x": [1, 2], "y": [3, -4], "M": product(A, B)}
    for i, k in grid(i=[1, 2], k=[1, 2]):
        confirm({"A": A, "B": B, "m": 2, "n": 3, "i": i, "j": 3, "k": k, **vectors})
