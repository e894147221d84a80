from sympy import Rational, sqrt
from z3 import Reals

from lemmary import check, confirm, grid, prove, refute, use

bandit = use("def-linear-bandit")
linucb = use("alg-linucb")


@check("1.1", "2.1", "3.1")
def a_round_inside_the_ellipsoid():
    policy = linucb.LinUCB(m2=5, delta=Rational(9, 10))
    offer = [bandit.vector(1, 0), bandit.vector(-1, 0), bandit.vector(0, 1)]
    for theta, t in grid(theta=[bandit.vector(-5, 0), bandit.vector(3, 4)], t=[1, 2]):
        run = bandit.Run(policy, [offer] * 2, [1, -1], theta=theta)
        ridge = run.ridge[t - 1]

        def w(a, ridge=ridge):
            return sqrt(policy.beta(ridge)) * ridge.width(a)

        confirm(policy.names(run) | {"t": t, "a": max(offer, key=theta.dot), "w": w})
        with refute("no factor 2"):
            assert run.r[t] <= w(run.A[t])


@check("2.1", "3.1")
def for_all_means_and_widths():
    mean, estimate, w = Reals("mean estimate w")  # of the feature played
    best_mean, best_estimate, best_w = Reals("best_mean best_estimate best_w")
    confident = [abs(estimate - mean) <= w, abs(best_estimate - best_mean) <= best_w]
    optimistic = estimate + w >= best_estimate + best_w
    prove(best_mean - mean <= 2 * w, given=[*confident, optimistic])
    with refute("a greedy choice does as well"):
        prove(best_mean - mean <= 2 * w, given=[*confident, estimate >= best_estimate])
