from itertools import combinations_with_replacement

from sympy import Rational
from z3 import Reals

from lemmary import check, confirm, grid, prove, refute, require

LISTS = [a for n in (1, 2, 3) for a in combinations_with_replacement([0, 1, 2, 5], n)]


@check("2.1", "3.1")
def lists_with_a_positive_mean():
    for a in grid(a=LISTS, where=lambda a: sum(a) > 0):
        require("equality, with several numbers", len(a) > 1 and len(set(a)) == 1)
        require("one number is zero", 0 in a)
        confirm({"a": a, "n": len(a), "i": 1, "m": Rational(sum(a), len(a))})


@check
def any_three_numbers():
    a, b, c = Reals("a b c")
    bound = a * b * c <= ((a + b + c) / 3) ** 3
    prove(bound, given=[a >= 0, b >= 0, c >= 0])
    with refute("negative numbers with a positive mean"):
        prove(bound, given=[a + b + c > 0])
