from sympy import Rational, exp, log

from lemmary import check, confirm, grid, refute

POSITIVE = [Rational(1, 10), Rational(9, 10), 1, Rational(11, 10), 20]


@check("1.1", "3.1")
def the_logarithm_lies_between_the_bounds():
    for y in grid(y=POSITIVE):
        confirm({"y": y, "r": log(y)})
        with refute("half the upper bound"):
            assert log(y) <= Rational(y - 1, 2)


@check("2.1")
def room_to_move_up():
    for y, r in grid(y=POSITIVE, r=range(-3, 4), where=lambda y, r: bool(exp(r) < y)):
        h = 1 - exp(r) / y
        assert h > 0
        confirm({"y": y, "r @ 2.1": r, "h": h})


@check("2.2")
def room_to_move_down():
    for y, r in grid(y=POSITIVE, r=range(-3, 4), where=lambda y, r: bool(exp(r) > y)):
        h = 1 - y / exp(r)
        assert h > 0
        confirm({"y": y, "r @ 2.2": r, "h": h})
