from sympy import Rational, log, sqrt

from lemmary import check, confirm, draws, figure, grid, refute, use

bandit = use("def-linear-bandit")
linucb = use("alg-linucb")
log_det = use("thm-linucb-log-det-regret")

OFFER = [bandit.vector(1, 0), bandit.vector(0, 1)]
THETA = bandit.vector(0, 1)


def constants(n, d, *, lam, L, m2, delta):
    """Λ and B."""
    Lambda = log(1 + Rational(n * L**2) / (d * lam))
    return Lambda, max(1, sqrt(lam) * m2 + sqrt(2 * log(1 / delta) + d * Lambda))


@check("1.1", "2.1", "3.1")
def the_worst_case_covers_the_log_determinant_bound():
    policy, L = linucb.LinUCB(m2=1, delta=Rational(1, 3)), 2
    for n, lam in grid(n=[1, 4], lam=[1, 4]):
        run = bandit.Run(policy, [[L * a for a in OFFER]] * n, [0] * n, theta=THETA / L, lam=lam)
        Lambda, B = constants(n, 2, lam=lam, L=L, m2=policy.m2, delta=policy.delta)
        confirm(policy.names(run) | {"L": L, r"\Lambda": Lambda, "B": B})
        with refute("no factor d under the root"):
            assert log_det.bound(policy, run, n) <= B * sqrt(8 * n * Lambda)


@check
def a_round_that_is_nearly_tight():
    for delta in grid(delta=[Rational(1, 2), Rational(9999, 10000)]):
        L = Rational(1, 100)
        policy, run = log_det.costly_round(delta, L)
        Lambda, B = constants(1, 1, lam=1, L=L, m2=policy.m2, delta=delta)
        confirm(policy.names(run) | {"L": L, r"\Lambda": Lambda, "B": B})
        with refute("3 in place of 8"):
            assert run.R[1] <= B * sqrt(3 * Lambda)


@check("3.1")
def the_statement_claims_no_more_than_the_proof_gives():
    # No run attains the bound, so R_n stands here for the most that [F1] allows. Playing the axes
    # in turn brings that close to this theorem's bound.
    policy = linucb.LinUCB(m2=1, delta=Rational(1, 3))
    for n, lam in grid(n=[2, 4], lam=[9, 100]):
        run = bandit.Run(policy, [OFFER] * n, [0] * n, theta=0 * THETA, lam=lam)
        Lambda, B = constants(n, 2, lam=lam, L=1, m2=policy.m2, delta=policy.delta)
        most = log_det.bound(policy, run, n)
        confirm(policy.names(run) | {"L": 1, r"\Lambda": Lambda, "B": B, "R": {n: most}})
        with refute("the proof would give 7 in place of 8"):
            assert most <= B * sqrt(7 * 2 * n * Lambda)


@check
def one_longer_run():
    from matplotlib.figure import Figure  # slow to import, and other items use this file

    policy, n, rows = linucb.LinUCB(m2=1, delta=Rational(1, 10)), 16, []
    for rng in draws(1):
        run = bandit.Run(policy, [OFFER] * n, rng.choice([1, -1], n).tolist(), theta=THETA)
        for t in (1, 2, 4, 8, 16):
            Lambda, B = constants(t, 2, lam=1, L=1, m2=policy.m2, delta=policy.delta)
            row = run.R[t], log_det.bound(policy, run, t), B * sqrt(8 * 2 * t * Lambda)
            assert row[0] <= row[1] <= row[2]
            rows.append([t, *map(float, row)])

    fig = Figure(figsize=(5, 3.5), layout="constrained")
    axes = fig.subplots()
    rounds, *curves = zip(*rows, strict=True)
    for curve, label in zip(curves, ["regret", "log-determinant bound", "this bound"], strict=True):
        axes.loglog(rounds, curve, label=label)
    axes.set_xlabel("rounds")
    axes.legend()
    figure("One run with two actions and coin-flip noise: the bounds are far from tight", fig)
