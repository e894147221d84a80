from fractions import Fraction

from sympy import Rational, exp

from lemmary import check, confirm, grid, refute, use

spaces = use("def-probability-space")
EXPONENTS = [-3, Rational(-1, 10), 0, Rational(1, 10), 1, 3]


def moment_generating_function(noise, q):
    """E exp(qη), where `noise` gives the probability of each value of η, given the past."""
    return spaces.expectation(noise, lambda value: exp(q * value))


def meets_the_bound(noise, q):
    return bool(moment_generating_function(noise, q) <= exp(Rational(q**2, 2)))


@check
def known_value():
    assert moment_generating_function(spaces.uniform([-1, 1]), 2) == (exp(2) + exp(-2)) / 2


@check
def zero_noise_and_fair_signs():
    for values, q in grid(values=[(0,), (-1, 1)], q=EXPONENTS):
        noise = spaces.uniform(values)
        assert meets_the_bound(noise, q)
        left_side = r"\mathbb E\bigl[\exp(q\eta_t)\mid\mathcal F_t\bigr]"
        confirm({"q": q, left_side: moment_generating_function(noise, q)})
        with refute("signs of size 11/10"):
            assert meets_the_bound(spaces.uniform([Rational(-11, 10), Rational(11, 10)]), q)
        with refute("a biased sign"):
            assert meets_the_bound({-1: Fraction(2, 5), 1: Fraction(3, 5)}, q)
