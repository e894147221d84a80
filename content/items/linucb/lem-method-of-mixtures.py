from functools import partial

import numpy as np
from sympy import Rational, exp, lambdify, pi, sqrt, symbols

from lemmary import check, confirm, grid, refute, use

bandit = use("def-linear-bandit")
directional = use("lem-exponential-supermartingale")

OFFER = [bandit.vector(1, 0), bandit.vector(-1, 1)]


def mixture(run, t):
    """N_t."""
    ridge = run.ridge[t]
    return exp(ridge.width(run.S[t]) ** 2 / 2) / sqrt(ridge.growth)


def density(lam, x):
    return sqrt(lam / (2 * pi)) ** x.rows * exp(-lam * x.dot(x) / 2)


@check("1.1", "1.2", "3.1")
def one_more_coin_flip():
    for lam, first in grid(lam=[Rational(1, 2), 1, 9], first=[1, -1]):
        runs = bandit.coin_runs(bandit.greedy, [OFFER] * 2, theta=bandit.vector(0, 0), lam=lam)
        heads, tails = runs[first, 1], runs[first, -1]
        confirm(
            heads.names
            | {
                "t": 2,
                "N": {t: mixture(heads, t) for t in range(3)},
                "M_2": partial(directional.process, heads, 2),
                "h": partial(density, lam),
                "c": lam / (2 * pi),
                "x": bandit.vector(2, -1),
            }
        )
        assert mixture(heads, 2) + mixture(tails, 2) <= 2 * mixture(heads, 1)
        with refute("no determinant"):
            growth = sqrt(heads.ridge[2].growth / heads.ridge[1].growth)
            assert growth * (mixture(heads, 2) + mixture(tails, 2)) <= 2 * mixture(heads, 1)


@check("2.1")
def the_integral_by_quadrature():
    x, step = bandit.vector(*symbols("x:2")), 0.1
    mesh = np.meshgrid(*[np.arange(-12, 12, step)] * 2)
    for lam, noises in grid(lam=[Rational(1, 2), 3], noises=[(1, 1), (2, -1)]):
        run = bandit.replay(OFFER, noises, lam=lam)
        integrand = lambdify(list(x), directional.process(run, 2, x) * density(lam, x), [np])
        np.testing.assert_allclose(integrand(*mesh).sum() * step**2, float(mixture(run, 2)))
