import math
from fractions import Fraction

from sympy import log

from lemmary import check, confirm, draws, grid, refute, use

simplex = use("def-simplex")
Setting = use("def-expert-advice").Setting
exp4 = use("alg-exp4")


def moments(rounds):
    """The lists G and W of the page."""
    G = [simplex.average(step.weights, step.estimates) for step in rounds]
    W = [simplex.average(step.weights, [loss**2 for loss in step.losses]) for step in rounds]
    return G, W


@check("1.1", "2.1", "3.1", "4.1")
def two_rounds_exactly():
    # A lone dissenter and a small learning rate make the bound on log Z nearly tight.
    eta, advice = log(Fraction(9, 8)), ((1, 0), (0, 1), (0, 1), (0, 1))
    bandit = [Setting((Fraction(3, 4), Fraction(1, 4)), advice), Setting((0, 1), advice)]
    for first, second, t, m in grid(first=[1, 2], second=[1, 2], t=[1, 2], m=[1, 2]):
        rounds, _ = exp4.run(bandit, eta, [first, second])
        G, W = moments(rounds)
        confirm(exp4.notation(rounds, eta) | {"n": 2, "t": t, "m": m, "G": G, "W": W})
        with refute("a third in place of the half in step 2.1"):
            Z = simplex.average(rounds[0].weights, rounds[0].factors(eta))
            assert log(Z) <= eta * G[0] + eta**2 / 3 * W[0]


@check("4.1")
def a_long_run_that_is_nearly_tight():
    # Two of three specialists take turns to be charged a loss of one, until their weight is gone.
    base, advice, n = Fraction(4, 3), ((1, 0, 0), (0, 1, 0), (0, 0, 1)), 60
    rounds, Q = [], exp4.equal_weights(3)
    for action in [2, 3] * (n // 2):
        rounds.append(exp4.Round(Q, Setting([1 - Q[action - 1]] * 3, advice), action))
        Q = exp4.normalise(Q, [base**estimate for estimate in rounds[-1].estimates])
    G, W = moments(rounds)
    for m in grid(m=[1, 2]):
        names = exp4.notation(rounds) | {"n": n, "m": m, "G": G, "W": W, r"\eta": log(base)}
        confirm(names | {"Q": [*names["Q"], Q]})
        with refute("a third in place of the half in the statement"):
            lead = sum(step.estimates[m - 1] for step in rounds) - sum(G)
            assert lead <= log(3) / log(base) + log(base) / 3 * sum(W)


@check("4.1")
def longer_runs_in_floating_point():
    for rng in draws(100):
        eta, n = rng.uniform(0.01, 0.5), rng.integers(1, 40)
        advice = rng.dirichlet([1, 1], size=3).tolist()
        bandit = [Setting((rng.random(), 1), advice) for _ in range(n)]
        rounds, _ = exp4.run(bandit, eta, rng.integers(1, 3, size=n), math.exp)
        G, W = moments(rounds)
        lead = max(sum(step.estimates[m] for step in rounds) for m in range(3)) - sum(G)
        assert lead <= math.log(3) / eta + eta / 2 * sum(W)
        with refute("without the term in log M"):
            assert lead <= eta / 2 * sum(W)
