import math
from fractions import Fraction

import numpy as np
from matplotlib.figure import Figure
from sympy import Symbol, log, sqrt

from lemmary import check, confirm, draws, figure, grid, refute, use

simplex = use("def-simplex")
protocol = use("def-expert-advice")
exp4 = use("alg-exp4")
moments = use("lem-exponential-weights").moments
situations = use("lem-exp4-well-defined").situations

SPECIALISTS = ((1, 0), (0, 1))
TUNING = [r"\eta=\sqrt{\frac{2\log M}{nk}}", r"R_n\le\sqrt{2nk\log M}"]


def law(bandit, eta):
    """Every run of Exp4, as its probability and the values of its variables."""
    outcomes = []
    for actions, chance in protocol.plays(bandit, exp4.policy(bandit, eta)).items():
        rounds, _ = exp4.run(bandit, eta, actions)
        names = exp4.notation(rounds)
        G, W = moments(rounds)
        outcomes.append(
            (chance, {"X": names["X"], r"\tilde X": names[r"\tilde X"], "G": G, "W": W})
        )
    return outcomes


@check("2.1", "3.1")
def the_exact_regret_of_two_rounds():
    rewards = [(0, 1), (1, Fraction(1, 2))]
    for first, second, eta in grid(first=rewards, second=rewards, eta=[log(2), log(16)]):
        bandit = [protocol.Setting(x, SPECIALISTS) for x in (first, second)]
        y = [setting.expert_rewards() for setting in bandit]
        best = max([1, 2], key=lambda m: sum(row[m - 1] for row in y))
        regret = protocol.regret(bandit, exp4.policy(bandit, eta))
        sizes = {"n": 2, "k": 2, "M": 2, "t": 2, "m": best, r"\eta": eta}
        confirm(sizes | {"y": y, "R_n": regret, r"\mathbb E": law(bandit, eta)}, skip=TUNING)
        with refute("without the term in nk"):
            assert regret <= log(2) / eta


@check("2.1", "3.1")
def zero_rewards_make_the_second_moment_tight():
    for k, eta in grid(k=[2, 3], eta=[log(2), log(16)]):
        bandit = [protocol.Setting((0,) * k, simplex.points(k, 1))]
        outcomes = law(bandit, eta)
        assert sum(chance * values["W"][0] for chance, values in outcomes) == k
        sizes = {"n": 1, "k": k, "M": k, "t": 1, "m": 1, r"\eta": eta}
        regret = protocol.regret(bandit, exp4.policy(bandit, eta))
        y = [bandit[0].expert_rewards()]
        confirm(sizes | {"y": y, "R_n": regret, r"\mathbb E": outcomes}, skip=TUNING)


@check
def the_statement_claims_no_more_than_the_proof_gives():
    # Small bandits fall far short of the bound, so R_n stands here for the most that step 3.1
    # allows: every round at the largest second moment, k.
    for n, k, M in grid(n=[1, 50], k=[2, 3], M=[2, 5]):
        eta = sqrt(2 * log(M) / (n * k))
        most = log(M) / eta + eta / 2 * sum([k] * n)
        confirm({"n": n, "k": k, "M": M, r"\eta": eta, "R_n": most})


@check("1.1")
def the_weighted_estimate_has_the_mean_of_the_reward():
    for Q, setting in grid(situation=situations()[::13]):
        G = exp4.mean(lambda step: moments([step])[0][0], Q, setting)
        X = exp4.mean(lambda step: step.reward, Q, setting)
        means = {r"\mathbb E[G_t\mid\mathcal F_t]": G, r"\mathbb E[X_t\mid\mathcal F_t]": X}
        confirm(exp4.notation([exp4.Round(Q, setting, 1)]) | means | {"t": 1})


@check("4.1")
def the_learning_rate_balances_the_terms():
    n, k, u = (Symbol(name, positive=True) for name in "nku")
    M = 1 + u
    confirm({"n": n, "k": k, "M": M, r"\eta": sqrt(2 * log(M) / (n * k))})


@check
def the_tuned_bound_for_two_rounds():
    eta = sqrt(2 * log(2) / (2 * 2))
    for first, second in grid(first=[(0, 1), (1, 0)], second=[(0, 1), (1, 0)]):
        bandit = [protocol.Setting(x, SPECIALISTS) for x in (first, second)]
        regret = protocol.regret(bandit, exp4.policy(bandit, eta))
        confirm({"n": 2, "k": 2, "M": 2, r"\eta": eta, "R_n": regret})


def simulate(n, eta, rng):
    """The shortfall of one run in which only the second action ever pays."""
    setting = protocol.Setting((0, 1), SPECIALISTS)
    weights, actions = [0.5, 0.5], []
    for _ in range(n):
        actions.append(1 if rng.random() < exp4.mix(weights, setting.advice)[0] else 2)
        weights = exp4.Round(weights, setting, actions[-1]).next_weights(eta, math.exp)
    return protocol.shortfall([setting] * n, actions)


@check
def simulated_regret_stays_below_the_bound():
    horizons = np.array([10, 30, 100, 200, 400, 800])
    bound = np.sqrt(2 * horizons * 2 * math.log(2))
    runs = []
    for rng in draws(8):
        runs.append([simulate(n, math.sqrt(2 * math.log(2) / (n * 2)), rng) for n in horizons])
        assert min(runs[-1]) >= 0
    regret = np.mean(runs, axis=0)
    assert (regret <= bound).all()
    with refute("a third of the bound"):
        assert (regret <= bound / 3).all()

    fig = Figure(figsize=(5.5, 3.2), layout="constrained")
    axes = fig.subplots(subplot_kw={"xlabel": "rounds n", "ylabel": "regret"})
    axes.plot(horizons, bound, "--", label="the bound")
    axes.plot(horizons, regret, "o-", label="Exp4, mean of 8 runs")
    axes.legend(frameon=False)
    figure("Two actions, of which one always pays, and one expert for each", fig)
