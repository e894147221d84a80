from sympy import Rational, log

from lemmary import check, confirm, grid, refute, require, use

bandit = use("def-linear-bandit")
mixtures = use("lem-method-of-mixtures")

OFFER = [bandit.vector(1), bandit.vector(-2)]
BOUND = r"\|S_t\|_{V_t^{-1}}^2 < 2\log\frac1\delta+\log\frac{\det V_t}{\lambda^d}"


def escapes(runs, threshold):
    """The probability that the squared noise sum ever reaches the threshold."""
    escaped = [
        any(ridge.width(run.S[t]) ** 2 >= threshold(ridge) for t, ridge in run.ridge.items())
        for run in runs.values()
    ]
    return Rational(sum(escaped), len(runs))


@check("1.1", "2.1")
def every_outcome_of_four_coin_flips():
    runs = bandit.coin_runs(bandit.greedy, [OFFER] * 4, theta=bandit.vector(0))
    for delta in grid(delta=[Rational(1, 4), Rational(1, 2), Rational(9, 10)]):
        level = 2 * log(1 / delta)
        probability = escapes(runs, lambda ridge, level=level: level + log(ridge.growth))
        require("the bound fails at some outcomes", probability > 0)
        assert probability <= delta
        with refute("no determinant"):
            assert escapes(runs, lambda ridge, level=level: level) <= delta


@check("1.2", "2.1")
def the_bound_is_a_level_of_the_mixture():
    for noise, lam, delta in grid(
        noise=range(4), lam=[1, 3], delta=[Rational(1, 5), Rational(1, 2)]
    ):
        run = bandit.replay(OFFER, [noise, -1], lam=lam)
        N = mixtures.mixture(run, 2)
        require("the mixture reaches the level", N * delta >= 1)
        confirm(
            run.names | {"t": 2, "N_2": N, r"\delta": delta},
            false=[BOUND] if N * delta >= 1 else [],
        )
