from fractions import Fraction
from itertools import product

import z3
from sympy import log

from lemmary import check, confirm, grid, prove, refute, require, use

simplex = use("def-simplex")
Setting = use("def-expert-advice").Setting
exp4 = use("alg-exp4")

HALF = Fraction(1, 2)


def situations():
    """Weights and a setting, for two experts and three actions, with all advice in halves."""
    weights = [(HALF, HALF), (Fraction(1, 10), Fraction(9, 10))]
    rewards = [(0, 0, 0), (HALF, 1, Fraction(1, 3))]
    advice = product(simplex.points(3, 2), repeat=2)
    return [(Q, Setting(x, rows)) for rows in advice for Q in weights for x in rewards]


@check("1.2", "2.1", "3.1")
def one_round_from_any_weights():
    tiny = Fraction(1, 10**30)
    for (Q, setting), action in grid(situation=situations(), action=[1, 2, 3]):
        step = exp4.Round(Q, setting, action)
        P = step.mixture
        assert simplex.contains(3, P)
        assert simplex.support(P) == set().union(*map(simplex.support, setting.advice))
        assert min(step.action_losses + step.losses) >= 0
        # Any positive numbers can stand for the exponentials.
        for factors in [(1, 1), (tiny, 3), (2, tiny)]:
            after = exp4.normalise(Q, factors)
            assert simplex.contains(2, after)
            assert min(after) > 0
        require("some action has probability zero", min(P) == 0)
        require("the action drawn has probability zero", P[action - 1] == 0)
        with refute("every action has positive probability"):
            assert min(P) > 0
        with refute("the estimated rewards stay in [0, 1]"):
            assert min(step.estimates) >= 0


@check("1.1", "1.2", "2.1", "3.1")
def the_formulas_of_the_page():
    setting = Setting((0, HALF, 1), ((HALF, HALF, 0), (0, 1, 0)))
    for action, t, m, i in grid(action=[1, 3], t=[1, 2], m=[1, 2], i=[1, 3]):
        rounds, _ = exp4.run([setting, setting], log(4), [1, action])
        confirm(exp4.notation(rounds, log(4)) | {"t": t, "m": m, "i": i})


@check("1.2", "3.1")
def all_reals_for_three_experts_and_three_actions():
    Q, factors = z3.RealVector("Q", 3), z3.RealVector("f", 3)
    advice = [z3.RealVector(f"xi{m}", 3) for m in range(3)]
    rows = [sum(row) == 1 for row in advice] + [entry >= 0 for row in advice for entry in row]
    positive = [sum(Q) == 1] + [q > 0 for q in Q]

    P = exp4.mix(Q, advice)
    unadvised = z3.Implies(P[0] == 0, advice[0][0] == 0)
    for claim in [sum(P) == 1, P[0] >= 0, unadvised]:
        prove(claim, given=positive + rows)
    with refute("a weight may be zero"):
        prove(unadvised, given=[sum(Q) == 1, *(q >= 0 for q in Q), *rows])

    after = exp4.normalise(Q, factors)
    for claim in [sum(after) == 1, after[0] > 0]:
        prove(claim, given=positive + [f > 0 for f in factors])
