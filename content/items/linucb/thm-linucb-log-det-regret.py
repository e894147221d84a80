from sympy import Rational, log, sqrt
from z3 import If, Reals

from lemmary import check, confirm, grid, prove, refute, require, use

bandit = use("def-linear-bandit")
linucb = use("alg-linucb")


def bound(policy, run, n):
    """The bound on the regret of the first n rounds."""
    return sqrt(8 * n * policy.beta(run.ridge[n - 1]) * log(run.ridge[n].growth))


@check("1.1", "1.2", "2.1", "3.1")
def three_rounds_on_the_good_event():
    offer = [bandit.vector(1, 0), bandit.vector(0, 1), bandit.vector(-1, 0)]
    policy = linucb.LinUCB(m2=Rational(1, 2), delta=Rational(1, 2))
    for lam, noise in grid(lam=[1, 100], noise=[0, 1]):
        run = bandit.Run(policy, [offer] * 3, [noise] * 3, theta=bandit.vector(-1, 0) / 2, lam=lam)
        require("a round has the largest regret allowed", run.r[1] == 1)
        w = {t: run.ridge[t - 1].width(a) for t, a in run.A.items()}
        confirm(policy.names(run) | {"t": 1, "w": w})


@check
def the_constant_matters():
    # With a large λ the learner is slow, and pays in full for each of its first rounds.
    offer = [bandit.vector(1), bandit.vector(-1)]
    policy = linucb.LinUCB(m2=Rational(1, 2), delta=Rational(1, 2))
    run = bandit.Run(policy, [offer], [0], theta=bandit.vector(-1) / 2, lam=10_000)
    assert run.R[1] <= bound(policy, run, 1)
    with refute("3 in place of 8"):
        assert run.R[1] <= sqrt(Rational(3, 8)) * bound(policy, run, 1)


@check("2.1")
def the_two_bounds_combine_for_all_reals():
    r, w, beta = Reals("r w beta")
    claim = r**2 <= 4 * beta * If(w**2 < 1, w**2, 1)
    optimism = [r >= 0, r**2 <= 4 * beta * w**2]
    prove(claim, given=[*optimism, r <= 1, beta >= 1])
    with refute("no range condition"):
        prove(claim, given=[*optimism, beta >= 1])
    with refute("no floor under β"):
        prove(claim, given=[*optimism, r <= 1, beta > 0])
