from sympy import Matrix, Rational, eye

from lemmary import check, confirm, grid, refute, use

definite = use("def-positive-definite")
matrices = use("def-matrix-product")
SMALLER = [eye(2) / 4, Matrix([[3, -2], [-2, 3]])]


@check("1.1", "2.1")
def adding_an_outer_product():
    for V, a, x in grid(V=SMALLER, a=[(0, 0), (1, 2)], x=[(0, 0), (2, -1), (1, 3)]):
        W = V + matrices.outer(a, a)
        z = W.inv() * Matrix(x)
        confirm({"d": 2, "V": V, "W": W, "x": x, "z": z, r"\lambda": Rational(1, 4)})
        with refute("inversion keeps the order"):
            assert definite.norm(x, V.inv()) <= definite.norm(x, W.inv())
