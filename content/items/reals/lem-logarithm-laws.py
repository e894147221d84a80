from sympy import Rational, log

from lemmary import check, confirm, grid, refute


@check("1.1", "2.1", "3.1")
def the_laws_at_rational_points():
    c = [2, Rational(1, 3), 5]
    for a, b, n in grid(a=[Rational(1, 2), 1, 3], b=[4, 7], n=[0, 3]):
        confirm({"a": a, "b": b, "c": c, "n": n, "x": -a, "u": a, "v": b})
        with refute("the logarithm is subadditive"):
            assert log(a + b) <= log(a) + log(b)
