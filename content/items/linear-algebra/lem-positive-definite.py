from sympy import Matrix, Rational, diag, eye, sqrt

from lemmary import check, confirm, grid, refute, use

definite = use("def-positive-definite")
matrices = use("def-matrix-product")
U = Matrix([[3, -4], [4, 3]]) / 5
EIGENVALUES = [Rational(1, 4), 1, 9]


@check("1.1", "2.1", "2.2", "3.1")
def matrices_with_known_eigenvalues():
    x = Matrix([2, -1])
    for first, second in grid(first=EIGENVALUES, second=EIGENVALUES):
        D, E = diag(first, second), diag(sqrt(first), sqrt(second))
        V, R = U * D * U.T, U * E * U.T
        spectrum = {"U": U, "D": D, r"\lambda": [first, second], "i": 1, "u": U.col(0)}
        confirm({"d": 2, "V": V, "R": R, "E": E, "x": x, "y": U.T * x, **spectrum})
        assert definite.is_positive_definite(R)
        assert definite.is_positive_definite(V.inv())


@check("4.1")
def adding_an_outer_product():
    for V, a in grid(V=definite.small_matrices(), a=[(0, 0), (1, -2)]):
        assert definite.is_positive_definite(V + matrices.outer(a, a))
        assert definite.is_positive_definite(V / 3 + eye(2))
        with refute("subtracting it instead"):
            assert definite.is_positive_definite(V - matrices.outer(a, a))
