from sympy import Rational, log
from z3 import If, Real

from lemmary import check, confirm, grid, prove, refute


@check("1.1", "1.2", "2.1")
def on_both_sides_of_the_clip():
    for u in grid(u=[0, Rational(1, 100), Rational(1, 2), 1, 2, 3, 50]):
        confirm({"u": u})
        with refute("7/5 in place of 2"):
            assert min(1, u) <= Rational(7, 5) * log(1 + u)
        with refute("without the clipping"):
            assert u <= 2 * log(1 + u)


@check("1.2")
def the_minimum_against_the_fraction():
    u = Real("u")
    prove((1 + u) * If(u < 1, u, 1) <= 2 * u, given=[u >= 0])
