"""Under coin-flip noise, F_t-measurable means: determined by the first t − 1 signs."""

from sympy import Rational

from lemmary import check, grid, refute, require, use

bandit = use("def-linear-bandit")
linucb = use("alg-linucb")

OFFER = [bandit.vector(1, 0), bandit.vector(0, 1), bandit.vector(-1, 0)]
POLICY = linucb.LinUCB(m2=0, delta=Rational(9, 10))
RUNS = bandit.coin_runs(POLICY, [OFFER] * 3, theta=bandit.vector(0, 0))


@check("1.1")
def the_radius_never_shrinks():
    for signs, t in grid(signs=RUNS, t=[1, 2, 3]):
        before, after = RUNS[signs].ridge[t - 1], RUNS[signs].ridge[t]
        require("the radius is below one", POLICY.radius(before) < 1)
        assert 1 <= POLICY.beta(before) <= POLICY.beta(after)
        with refute("it grows in every round"):
            assert POLICY.beta(before) < POLICY.beta(after)


@check("2.1", "4.1")
def the_first_best_action_is_played():
    for signs, t in grid(signs=RUNS, t=[1, 2, 3]):
        run = RUNS[signs]
        u, i = [POLICY.score(run.ridge[t - 1], a) for a in OFFER], OFFER.index(run.A[t])
        require("scores tie", u.count(u[i]) > 1)
        assert all(u[i] > u[j] if j < i else u[i] >= u[j] for j in range(len(OFFER)))


@check("3.1", "4.1")
def an_action_depends_only_on_earlier_noise():
    for u, v, t in grid(u=RUNS, v=RUNS, t=[1, 2], where=lambda u, v, t: u[:t] == v[:t]):
        assert RUNS[u].A[t + 1] == RUNS[v].A[t + 1]
        with refute("the actions do not depend on the noise"):
            assert RUNS[u].A == RUNS[v].A
