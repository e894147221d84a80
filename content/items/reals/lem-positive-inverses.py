from sympy import Symbol
from z3 import Reals

from lemmary import check, confirm, prove, refute


@check("1.1", "2.1")
def for_all_positive_numbers():
    a = Symbol("a", positive=True)
    confirm({"a": a, "b": a + Symbol("gap", nonnegative=True)})


@check
def strictness_and_signs():
    a, b = Reals("a b")
    prove(1 / b < 1 / a, given=[a > 0, a < b])
    with refute("numbers of opposite signs"):
        prove(1 / b <= 1 / a, given=[a != 0, b > 0, a <= b])
