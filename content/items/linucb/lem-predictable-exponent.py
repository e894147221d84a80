"""The past is one of two equally likely states, and the noise is a sign drawn after it."""

from sympy import Rational, exp

from lemmary import check, confirm, grid, refute, require

QUARTER = Rational(1, 4)
EXPONENTS = [-2, 0, Rational(1, 3), 1]


def outcomes(Q, W, size=1):
    return [
        (QUARTER, {"Q": Q[past], "W": W[past], r"\eta_t": size * sign})
        for past in (0, 1)
        for sign in (1, -1)
    ]


def tilted_mean(law):
    return sum(p * v["W"] * exp(v["Q"] * v[r"\eta_t"] - Rational(v["Q"]) ** 2 / 2) for p, v in law)


@check("1.1", "2.1")
def exponents_that_depend_on_the_past():
    for q0, q1, W in grid(q0=EXPONENTS, q1=EXPONENTS, W=[(1, 1), (0, 3)]):
        require("the exponent is constant", q0 == q1)
        confirm({r"\mathbb E": outcomes((q0, q1), W)})
        with refute("noise that is not subgaussian"):
            assert tilted_mean(outcomes((q0, q1), W, size=2)) <= Rational(sum(W), 2)


@check
def the_exponent_must_not_see_the_noise():
    law = outcomes((1, 1), (1, 1))
    assert tilted_mean(law) <= 1
    with refute("the exponent is the noise itself"):
        assert tilted_mean([(p, v | {"Q": v[r"\eta_t"]}) for p, v in law]) <= 1
