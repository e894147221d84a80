from sympy import Rational, log, sqrt
from z3 import Reals

from lemmary import check, confirm, grid, prove, refute, use

bandit = use("def-linear-bandit")
linucb = use("alg-linucb")
theorem = use("thm-linucb-regret")


@check("1.1", "2.1", "3.1")
def the_constants():
    for n, d in grid(n=[2, 3, 100, 10**6], d=[1, 2, 50]):
        Lambda, B = theorem.constants(n, d, lam=1, L=1, m2=1, delta=Rational(1, n))
        confirm({"n": n, "d": d, r"\ell": log(1 + n), r"\Lambda": Lambda, "B": B})
        with refute("6 in place of 9"):
            assert B * sqrt(8 * d * n * Lambda) <= 6 * d * sqrt(n) * log(1 + n)


@check("4.1")
def the_statement_claims_no_more_than_the_proof_gives():
    # No run attains the bound, so E[R_n] stands here for the most that steps 3.1 and 4.1 allow.
    for n, d in grid(n=[2, 100], d=[1, 3]):
        ell, failure = log(1 + n), Rational(1, n)
        most = sqrt(80 * d**2 * n) * ell + n * failure
        confirm({"n": n, "d": d, r"\ell": ell, r"\mathbb E[R_n]": most, r"\mathbb P(G)": failure})


@check
def the_exact_expectation_under_coin_flips():
    offer, theta = [bandit.vector(0, 1), bandit.vector(1, 0)], bandit.vector(1, 0)
    for n in grid(n=[2, 3]):
        policy = linucb.LinUCB(m2=1, delta=Rational(1, n))
        runs = list(bandit.coin_runs(policy, [offer] * n, theta=theta).values())
        law = [(Rational(1, len(runs)), {"R_n": run.R[n]}) for run in runs]
        values = {"n": n, "d": 2, r"\lambda": 1, "L": 1, "m_2": 1, r"\delta": policy.delta}
        confirm(values | {r"\mathbb E": law})


@check("2.1")
def the_radius_for_all_reals():
    root, log_n, Lambda, ell, d = Reals("root log_n Lambda ell d")
    known = [root**2 == 2 * log_n + d * Lambda, log_n <= ell, Lambda <= ell, d >= 1]
    prove((1 + root) ** 2 <= 10 * d * ell, given=[*known, 2 * ell >= 1])
    with refute("no lower bound on ℓ"):
        prove((1 + root) ** 2 <= 10 * d * ell, given=known)
