from fractions import Fraction

from z3 import And, If, Reals

from lemmary import check, confirm, grid, prove, refute


@check("1.1", "2.1", "2.2")
def the_supremum_cannot_miss():
    a, r = Reals("a r")
    prove((1 + a) ** 2 > a, given=[a >= 0])

    room = (a - r * r) / (2 * r + 1)
    up = If(room < 1, room, 1)
    prove(And(up > 0, (r + up) ** 2 <= a), given=[r >= 0, r * r < a])
    with refute("moving up by more than one"):
        prove((r + room) ** 2 <= a, given=[r >= 0, r * r < a])

    down = (r * r - a) / (2 * r)
    prove(And(down > 0, down < r, (r - down) ** 2 > a), given=[a >= 0, r >= 0, r * r > a])


@check("2.1")
def moving_up():
    for a, r in grid(a=[2, 30], r=[0, 1]):
        confirm({"a": a, "r": r, "h": min(1, Fraction(a - r**2, 2 * r + 1))})


@check("2.2")
def moving_down():
    for a, r in grid(a=[0, 2], r=[2, 5]):
        confirm({"a": a, "r": r, "h": Fraction(r**2 - a, 2 * r)})


@check("4.1")
def the_three_rules():
    for a, b, x in grid(a=[0, 2, 9], b=[0, 3, 16], x=[-2, 3]):
        confirm({"a": a, "b": b, "x": x})
