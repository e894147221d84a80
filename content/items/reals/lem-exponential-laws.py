from sympy import Rational, exp

from lemmary import check, confirm, grid, refute


@check("1.1", "1.2", "2.1", "3.1")
def the_laws_at_rational_points():
    a = [2, Rational(-1, 3), 5]
    for x, y, n in grid(x=[-2, 0, Rational(1, 2)], y=[1, 3], n=[0, 1, 3]):
        confirm({"x": x, "y": y, "n": n, "a": a, "u": x, "v": y})
        with refute("the exponential turns products into products"):
            assert exp(x * y) == exp(x) * exp(y)
