from sympy import Rational, log, sqrt
from z3 import If, Reals

from lemmary import check, confirm, grid, prove, refute, require, use

bandit = use("def-linear-bandit")
linucb = use("alg-linucb")


def bound(policy, run, n):
    """The bound on the regret of the first n rounds."""
    return sqrt(8 * n * policy.beta(run.ridge[n - 1]) * log(run.ridge[n].growth))


@check("1.1", "1.2", "2.1", "3.1", "4.1")
def three_rounds_on_the_good_event():
    offer = [bandit.vector(1, 0), bandit.vector(0, 1), bandit.vector(-1, 0)]
    policy = linucb.LinUCB(m2=Rational(1, 2), delta=Rational(1, 2))
    for lam, noise in grid(lam=[1, 100], noise=[0, 1]):
        run = bandit.Run(policy, [offer] * 3, [noise] * 3, theta=bandit.vector(-1, 0) / 2, lam=lam)
        require("a round has the largest regret allowed", run.r[1] == 1)
        w = {t: run.ridge[t - 1].width(a) for t, a in run.A.items()}
        confirm(policy.names(run) | {"t": 1, "w": w})


def costly_round(delta, L):
    """A first round that loses a tie between L and −L. As δ nears 1, optimism becomes tight."""
    policy = linucb.LinUCB(m2=1, delta=delta)
    offer = [bandit.vector(L), bandit.vector(-L)]
    return policy, bandit.Run(policy, [offer], [0], theta=bandit.vector(-1))


@check("1.1", "1.2", "2.1", "3.1", "4.1")
def a_round_that_is_nearly_tight():
    for delta in grid(delta=[Rational(1, 2), Rational(9999, 10000)]):
        policy, run = costly_round(delta, L=Rational(1, 2))
        confirm(policy.names(run) | {"t": 1, "w": [run.ridge[0].width(run.A[1])]})
        with refute("4 in place of 8"):
            assert run.R[1] <= bound(policy, run, 1) / sqrt(2)


@check("4.1")
def the_statement_claims_no_more_than_the_proof_gives():
    # No run attains the bound, so R_n stands here for the most that step 3.1 and [F6] allow.
    for n, beta, det in grid(n=[1, 3], beta=[1, 5], det=[4, 9]):
        most = sqrt(4 * n * beta * 2 * log(Rational(det, 3)))
        confirm({"n": n, "d": 1, r"\lambda": 3, r"\beta_n": beta, "V_n": [[det]], "R_n": most})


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
