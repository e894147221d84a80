from fractions import Fraction
from itertools import product

from sympy import Symbol, exp, integrate, oo, summation

from lemmary import check, confirm, grid, identity, refute, use

spaces = use("def-probability-space")
SPACE = {0: Fraction(1, 3), 1: Fraction(2, 3)}
# A random variable on two outcomes, as the pair of its values.
VARIABLES = list(product([0, 1, 3], repeat=2))


def mean(values):
    return spaces.expectation(SPACE, lambda outcome: values[outcome])


@check
def linearity():
    for X, Y in grid(X=VARIABLES, Y=VARIABLES[::2]):
        confirm({"c": 5, r"\mathbb E": spaces.law(SPACE, X=X.__getitem__, Y=Y.__getitem__)})


@check
def monotone_convergence_for_a_geometric_variable():
    n = Symbol("n", positive=True)
    for cap in grid(cap=range(1, 8)):
        # Tosses up to the first head, counted only as far as the cap.
        capped = spaces.uniform(product("HT", repeat=cap - 1))
        tosses = spaces.expectation(capped, lambda coins: (*coins, "H").index("H") + 1)
        assert tosses == 2 - Fraction(2, 2**cap)
    # The capped means increase to 2, which is the mean with no cap.
    identity(summation(n / 2**n, (n, 1, oo)), 2)


@check
def monotone_convergence_for_truncations():
    for X in grid(X=VARIABLES):
        law = spaces.law(SPACE, X=lambda outcome, X=X: [min(X[outcome], n) for n in (1, 2, 3)])
        confirm({r"\sum_n": [1, 2, 3], r"\mathbb E": law})


@check
def fatou_for_a_sequence_that_alternates():
    for X, Y in grid(X=VARIABLES, Y=VARIABLES):
        lower_limit = tuple(map(min, X, Y))
        assert mean(lower_limit) <= min(mean(X), mean(Y))
        with refute("equality in Fatou's lemma"):
            assert mean(lower_limit) == min(mean(X), mean(Y))


@check
def tonelli_for_a_random_rate():
    x = Symbol("x", positive=True)

    def f(outcome):
        return exp(-(outcome + 1) * x)

    identity(
        spaces.expectation(SPACE, lambda outcome: integrate(f(outcome), (x, 0, oo))),
        integrate(spaces.expectation(SPACE, f), (x, 0, oo)),
    )
