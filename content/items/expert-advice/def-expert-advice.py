from fractions import Fraction
from typing import NamedTuple

from lemmary import check, confirm, use

simplex = use("def-simplex")


class Setting(NamedTuple):
    """What the adversary fixes for one round. A bandit is a list of these."""

    rewards: tuple
    advice: tuple

    def expert_rewards(self):
        return [simplex.average(row, self.rewards) for row in self.advice]


def plays(bandit, policy):
    """Each possible sequence of actions, with its probability.

    Actions count from 1, and `policy` maps the actions so far to the next probability vector.
    """
    law = {(): 1}
    for _ in bandit:
        law = {
            (*past, action): chance * p
            for past, chance in law.items()
            for action, p in enumerate(policy(past), 1)
            if p != 0
        }
    return law


def shortfall(bandit, actions):
    """How much less these actions earn than the best expert."""
    totals = map(sum, zip(*(setting.expert_rewards() for setting in bandit), strict=True))
    return max(totals) - sum(s.rewards[a - 1] for s, a in zip(bandit, actions, strict=True))


def regret(bandit, policy):
    law = plays(bandit, policy)
    return sum(chance * shortfall(bandit, actions) for actions, chance in law.items())


@check
def a_learner_who_repeats_a_coin_toss():
    half = Fraction(1, 2)
    advice = ((1, 0), (half, half))
    bandit = [Setting((1, 0), advice), Setting((0, half), advice)]
    policy = {(): (half, half), (1,): (1, 0), (2,): (0, 1)}.get
    assert [setting.expert_rewards() for setting in bandit] == [[1, half], [0, half / 2]]
    assert plays(bandit, policy) == {(1, 1): half, (2, 2): half}
    # The first expert is best overall, with 1, and the learner earns 1 or 1/2.
    assert regret(bandit, policy) == Fraction(1, 4)

    law = [
        (chance, {"X": [s.rewards[a - 1] for s, a in zip(bandit, actions, strict=True)]})
        for actions, chance in plays(bandit, policy).items()
    ]
    sizes = {"n": 2, "k": 2, "M": 2, "t": 2, "m": 2, "i": 2}
    adversary = {
        "x": [setting.rewards for setting in bandit],
        r"\xi": [setting.advice for setting in bandit],
        "y": [setting.expert_rewards() for setting in bandit],
    }
    confirm(sizes | adversary | {r"\mathbb E": law, "R_n": regret(bandit, policy)})
