from sympy import Matrix
from z3 import Reals

from lemmary import check, confirm, grid, prove, refute, require, use

definite = use("def-positive-definite")
matrices = use("def-matrix-product")
WEIGHTS = [Matrix([[1, 0], [0, 3]]), Matrix([[3, -2], [-2, 3]])]
VECTORS = [Matrix([0, 0]), Matrix([1, 0]), Matrix([1, 1]), Matrix([-2, 1])]


@check("1.1", "2.1", "3.1", "4.1", "5.1")
def small_vectors():
    for V, x, y in grid(V=WEIGHTS, x=VECTORS[1:], y=VECTORS):
        p, q, r = (matrices.inner(u, V * v) for u, v in [(x, x), (x, y), (y, y)])
        require("equality, with nonzero vectors", q * q == p * r != 0)
        proof = {"p": p, "q": q, "r": r, "t": -2, "z": V.inv() * y, "D": Matrix.diag(2, 5)}
        confirm({"d": 2, "V": V, "x": x, "y": y, "c": -3, "w": [2, 5], **proof})
        with refute("the inverse norm on both vectors"):
            bound = definite.norm(x, V.inv()) * definite.norm(y, V.inv())
            assert abs(matrices.inner(x, y)) <= bound


@check("2.1")
def a_quadratic_that_is_never_negative():
    p, q, r = Reals("p q r")

    def at(t):
        return p + 2 * q * t + r * t * t

    prove(q * q <= p * r, given=[r > 0, at(-q / r) >= 0])
    prove(at(-(p + 1) / (2 * q)) < 0, given=[r == 0, q != 0])
