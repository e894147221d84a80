"""The linear contextual bandit, in exact arithmetic."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, product

from sympy import ImmutableMatrix, Rational, eye, sqrt, sympify

from lemmary import check, confirm, grid, use

definite = use("def-positive-definite")


def vector(*entries):
    return ImmutableMatrix(entries)


@dataclass(frozen=True)
class Ridge:
    """All that the learner keeps: the design matrix and the response vector."""

    lam: Rational
    V: ImmutableMatrix
    b: ImmutableMatrix

    @classmethod
    def start(cls, lam, d):
        return cls(sympify(lam), ImmutableMatrix(lam * eye(d)), vector(*[0] * d))

    def update(self, a, reward):
        return Ridge(self.lam, self.V + a * a.T, self.b + reward * a)

    @cached_property
    def inverse(self):
        return self.V.inv()

    @cached_property
    def estimate(self):
        return self.inverse * self.b

    @cached_property
    def growth(self):
        """The factor by which the determinant has grown: det V / λ^d."""
        return self.V.det() / self.lam**self.V.rows

    def width(self, a):
        return definite.norm(a, self.inverse)

    def distance(self, theta):
        """How far a parameter is from the estimate, in the norm weighted by V."""
        return definite.norm(self.estimate - theta, self.V)


class Run:
    """One outcome of a policy, a function from a `Ridge` and the features on offer to one of them.

    Each attribute maps a time to a value. The norm bounds are not enforced, so that examples can
    break them.
    """

    def __init__(self, policy, offers, noises, *, theta, lam=1):
        self.theta, self.n = theta, len(offers)
        self.offers, self.eta = dict(enumerate(offers, 1)), dict(enumerate(noises, 1))
        self.ridge, self.S = {0: Ridge.start(lam, theta.rows)}, {0: 0 * theta}
        self.A, self.X, self.r = {}, {}, {}
        for t, offer in self.offers.items():
            a = self.A[t] = policy(self.ridge[t - 1], offer)
            self.X[t] = theta.dot(a) + self.eta[t]
            self.r[t] = max(theta.dot(other - a) for other in offer)
            self.S[t] = self.S[t - 1] + self.eta[t] * a
            self.ridge[t] = self.ridge[t - 1].update(a, self.X[t])
        self.R = dict(enumerate(accumulate(self.r.values()), 1))

    @property
    def names(self):
        """The run under the names that the pages use, for `confirm`."""
        return {
            "n": self.n,
            "d": self.theta.rows,
            r"\lambda": self.ridge[0].lam,
            r"\theta^*": self.theta,
            r"\mathcal A": {t: set(offer) for t, offer in self.offers.items()},
            r"\eta": self.eta,
            "A": self.A,
            "X": self.X,
            "S": self.S,
            "r": self.r,
            "R": self.R,
            "V": {t: ridge.V for t, ridge in self.ridge.items()},
            "b": {t: ridge.b for t, ridge in self.ridge.items()},
            r"\hat\theta": {t: ridge.estimate for t, ridge in self.ridge.items()},
        }


def greedy(ridge, offer):
    """A simple policy whose choices depend on the noise so far."""
    return max(offer, key=ridge.estimate.dot)


def replay(features, noises=None, *, theta=None, lam=1):
    """The run that plays the given features, by default with zero noise and parameter."""
    theta = 0 * features[0] if theta is None else theta
    return Run(greedy, [[a] for a in features], noises or [0] * len(features), theta=theta, lam=lam)


def coin_runs(policy, offers, **model):
    """The equally likely runs, by their signs, when the noise is a sequence of fair signs."""
    return {
        signs: Run(policy, offers, signs, **model) for signs in product((1, -1), repeat=len(offers))
    }


@check
def two_rounds_by_hand():
    offer = [vector(1, 0), vector(1, 2)]
    run = Run(greedy, [offer, offer[::-1]], [2, -1], theta=vector(-1, 1), lam=2)
    # Both rounds are ties, which go to the first feature on offer.
    assert {1: vector(1, 0), 2: vector(1, 2)} == run.A
    assert run.X == {1: 1, 2: 0}
    assert run.R == {1: 2, 2: 2}
    assert run.S[2] == vector(1, -2)

    last = run.ridge[2]
    assert last.V.tolist() == [[4, 2], [2, 6]]
    assert last.b == vector(1, 0)
    assert last.estimate == vector(3, -1) / 10
    assert last.growth == 5
    assert last.width(vector(1, 2)) == sqrt(Rational(7, 10))
    assert last.distance(vector(0, 0)) == sqrt(Rational(3, 10))
    for t in grid(t=[1, 2]):
        confirm(run.names | {"t": t})
