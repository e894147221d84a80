from sympy import Rational, exp

from lemmary import check, confirm, grid, refute

NEAR_ZERO = Rational(1, 100)


@check("1.1")
def far_to_the_left():
    for x in grid(x=[-10, -2, -1]):
        confirm({"x": x, "z": x})


@check("1.2")
def the_series_in_pairs():
    for x, k in grid(x=[Rational(-9, 10), -NEAR_ZERO, 0, NEAR_ZERO, 3], k=[1, 2, 3]):
        confirm({"x": x, "k": k})


@check("1.3", "2.1")
def the_quadratic_bound():
    for z in grid(z=[-10, -2, -1, Rational(-1, 2), -NEAR_ZERO, 0]):
        confirm({"z": z})
        with refute("z²/3 in place of z²/2"):
            assert exp(z) <= 1 + z + Rational(z**2, 3)
