from fractions import Fraction
from itertools import product

from lemmary import check, confirm, grid, refute, require, use

spaces = use("def-probability-space")
SPACE = {0: Fraction(1, 2), 1: Fraction(1, 3), 2: Fraction(1, 6)}


@check("1.1", "2.1")
def variables_on_three_outcomes():
    for values, c in grid(values=list(product([0, 1, 3], repeat=3)), c=[Fraction(1, 2), 3]):
        law = spaces.law(SPACE, X=values.__getitem__)
        confirm({"c": c, r"\mathbb E": law, r"\mathbb P": law})

        tail = spaces.probability(SPACE, [value >= c for value in values].__getitem__)
        mean = spaces.expectation(SPACE, values.__getitem__)
        require("equality, with a positive mean", c * tail == mean > 0)
        with refute("c² in place of c"):
            assert tail <= mean / c**2
