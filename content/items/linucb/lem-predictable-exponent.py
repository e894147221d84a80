"""The past is one of two equally likely states, and the noise is a sign drawn after it."""

from functools import partial

from sympy import Rational, exp

from lemmary import check, confirm, grid, refute, require

QUARTER = Rational(1, 4)
EXPONENTS = [-2, 0, Rational(1, 3), 1]


def tilt(eta, q):
    return exp(q * eta - Rational(q) ** 2 / 2)


def outcomes(Q, W, size=1):
    """Q has finitely many values, so it also serves as the proof's P, and W serves as Z."""
    pasts = [{r"\mathcal F_t": i, "Q": Q[i], "P": Q[i], "W": W[i], "Z": W[i]} for i in (0, 1)]
    noises = [{r"\eta_t": eta, "g": partial(tilt, eta)} for eta in (size, -size)]
    return [(QUARTER, past | noise) for past in pasts for noise in noises]


def tilted_mean(law):
    return sum(p * v["W"] * tilt(v[r"\eta_t"], v["Q"]) for p, v in law)


@check("1.1", "2.1")
def exponents_that_depend_on_the_past():
    for q0, q1, W in grid(q0=EXPONENTS, q1=EXPONENTS, W=[(1, 1), (0, 3)]):
        require("the exponent is constant", q0 == q1)
        confirm({r"\mathbb E": outcomes((q0, q1), W), "q": q0, r"\sum_q": {q0, q1}})
        with refute("noise that is not subgaussian"):
            assert tilted_mean(outcomes((q0, q1), W, size=2)) <= Rational(sum(W), 2)


@check
def the_exponent_must_not_see_the_noise():
    law = outcomes((1, 1), (1, 1))
    assert tilted_mean(law) <= 1
    with refute("the exponent is the noise itself"):
        assert tilted_mean([(p, v | {"Q": v[r"\eta_t"]}) for p, v in law]) <= 1
