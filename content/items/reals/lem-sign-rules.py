from z3 import And, Reals

from lemmary import check, confirm, grid, prove, refute


@check("1.1", "2.1")
def adding_and_scaling_inequalities():
    a, b, c, u, v = Reals("a b c u v")
    prove(a + u <= b + v, given=[a <= b, u <= v])
    prove(a + u < b + v, given=[a < b, u <= v])
    prove(And(a * c < b * c, a * -c > b * -c), given=[a < b, c > 0])
    with refute("scaling by a number of either sign"):
        prove(a * c <= b * c, given=[a <= b])


@check("1.1", "2.1", "2.2", "3.1", "4.1")
def small_integers():
    for x, y, p in grid(x=range(-2, 3), y=range(-2, 3), p=[0, 2]):
        confirm({"x": x, "y": y, "p": p, "q": 3, "a": -1, "b": p, "c": 2, "u": x, "v": 2})
        with refute("the absolute value is additive"):
            assert abs(x + y) == abs(x) + abs(y)
