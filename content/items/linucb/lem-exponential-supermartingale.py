from functools import partial

from sympy import Rational, S, exp

from lemmary import check, confirm, grid, refute, use

bandit = use("def-linear-bandit")

OFFER = [bandit.vector(1, 0), bandit.vector(-1, 1)]
DIRECTIONS = [bandit.vector(0, 1), bandit.vector(Rational(1, 3), 0), bandit.vector(2, -1)]


def process(run, t, x, penalty=S.Half):
    """M_t(x)."""
    return exp(x.dot(run.S[t]) - penalty * sum(x.dot(run.A[s]) ** 2 for s in range(1, t + 1)))


@check("1.1", "1.2", "2.1")
def one_more_coin_flip():
    runs = bandit.coin_runs(bandit.greedy, [OFFER] * 2, theta=bandit.vector(0, 0))
    for x, first in grid(x=DIRECTIONS, first=[1, -1]):
        heads, tails = runs[first, 1], runs[first, -1]
        M = {t: partial(process, heads, t) for t in range(3)}
        confirm(heads.names | {"M": M, "x": x, "t": 2, "Q": x.dot(heads.A[2])})

        assert process(heads, 2, x) + process(tails, 2, x) <= 2 * process(heads, 1, x)
        with refute("a third in place of the half"):
            weak = partial(process, x=x, penalty=Rational(1, 3))
            assert weak(heads, 2) + weak(tails, 2) <= 2 * weak(heads, 1)
