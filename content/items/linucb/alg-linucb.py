"""LinUCB, as a policy for the runs of the linear contextual bandit."""

from dataclasses import dataclass
from functools import partial

from sympy import Rational, S, log, sqrt

from lemmary import check, confirm, grid, use

bandit = use("def-linear-bandit")
ellipsoid = use("thm-confidence-ellipsoid")


@dataclass(frozen=True)
class LinUCB:
    """Each method takes the ridge statistics from before the round."""

    m2: Rational
    delta: Rational

    def radius(self, ridge):
        return ellipsoid.radius(ridge, self.m2, self.delta)

    def beta(self, ridge):
        return max(S.One, self.radius(ridge) ** 2)

    def score(self, ridge, a):
        a = a if a.is_Matrix else bandit.vector(a)  # in one dimension, a page writes a number
        return ridge.estimate.dot(a) + sqrt(self.beta(ridge)) * ridge.width(a)

    def __call__(self, ridge, offer):
        return max(offer, key=lambda a: self.score(ridge, a))

    def names(self, run):
        """The run and the algorithm under the names that the pages use, for `confirm`."""
        before = {t: run.ridge[t - 1] for t in run.A}
        return run.names | {
            "m_2": self.m2,
            r"\delta": self.delta,
            r"\rho": {t: self.radius(ridge) for t, ridge in before.items()},
            r"\beta": {t: self.beta(ridge) for t, ridge in before.items()},
            "U": {t: partial(self.score, ridge) for t, ridge in before.items()},
        }


@check
def one_round_by_hand():
    e1, e2 = bandit.vector(1, 0), bandit.vector(0, 1)
    ridge = bandit.Ridge.start(4, 2).update(2 * e1, 12)  # V = diag(8, 4), estimate (3, 0)
    policy = LinUCB(m2=3, delta=Rational(1, 2))
    radius = 6 + sqrt(3 * log(2))
    assert policy.radius(ridge) == radius
    assert policy.beta(ridge) == radius**2
    assert policy.score(ridge, e1) == 3 + radius / sqrt(8)
    assert policy.score(ridge, e2) == radius / 2
    assert policy(ridge, [e2, e1]) == e1


@check
def ties_and_small_radii():
    e1, e2 = bandit.vector(1, 0), bandit.vector(0, 1)
    ridge, policy = bandit.Ridge.start(1, 2), LinUCB(m2=0, delta=Rational(9, 10))
    assert policy.radius(ridge) < 1
    assert policy.beta(ridge) == 1
    assert policy(ridge, [e1, e2]) == e1
    assert policy(ridge, [e2, e1]) == e2


@check
def the_page_describes_this_code():
    offer = [bandit.vector(1, 0), bandit.vector(1, 2)]
    policy = LinUCB(m2=2, delta=Rational(1, 3))
    run = bandit.Run(policy, [offer] * 2, [1, -1], theta=bandit.vector(-1, 1), lam=2)
    for t, a in grid(t=[1, 2], a=offer):
        confirm(policy.names(run) | {"t": t, "a": a})
