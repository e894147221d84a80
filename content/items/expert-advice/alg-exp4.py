from fractions import Fraction
from functools import cache, partial

import sympy

from lemmary import check, confirm, grid, use

simplex = use("def-simplex")
Setting = use("def-expert-advice").Setting


def equal_weights(experts):
    return [Fraction(1, experts)] * experts


def mix(weights, advice):
    return [simplex.average(weights, column) for column in zip(*advice, strict=True)]


def normalise(weights, factors):
    total = simplex.average(weights, factors)
    return [weight * factor / total for weight, factor in zip(weights, factors, strict=True)]


class Round:
    """What Exp4 computes when it holds these weights and draws this action, counted from 1."""

    def __init__(self, weights, setting, action):
        self.weights, self.setting, self.action = weights, setting, action
        self.mixture = mix(weights, setting.advice)
        self.reward = setting.rewards[action - 1]
        self.action_losses = [
            (1 - self.reward) / p if i == action and p > 0 else 0
            for i, p in enumerate(self.mixture, 1)
        ]
        self.action_estimates = [1 - loss for loss in self.action_losses]
        self.estimates = [simplex.average(row, self.action_estimates) for row in setting.advice]
        self.losses = [1 - estimate for estimate in self.estimates]

    def factors(self, eta, exp=sympy.exp):
        return [exp(eta * estimate) for estimate in self.estimates]

    def next_weights(self, eta, exp=sympy.exp):
        return normalise(self.weights, self.factors(eta, exp))


def mean(quantity, weights, setting):
    """The expectation of `quantity(round)`, given a past that left these weights."""
    mixture = mix(weights, setting.advice)
    return sum(p * quantity(Round(weights, setting, a)) for a, p in enumerate(mixture, 1))


def run(bandit, eta, actions, exp=sympy.exp):
    """The rounds in which Exp4 draws these actions, and its weights after them."""
    rounds, weights = [], equal_weights(len(bandit[0].advice))
    for setting, action in zip(bandit, actions, strict=False):
        rounds.append(Round(weights, setting, action))
        weights = rounds[-1].next_weights(eta, exp)
    return rounds, weights


def policy(bandit, eta):
    @cache
    def mixture(past):
        _, weights = run(bandit, eta, past)
        return mix(weights, bandit[len(past)].advice)

    return mixture


def notation(rounds, eta=None):
    """A run under the names of the page, for `confirm`. The update needs `eta`."""
    names = {
        "k": len(rounds[0].mixture),
        "M": len(rounds[0].weights),
        "x": [step.setting.rewards for step in rounds],
        r"\xi": [step.setting.advice for step in rounds],
        "y": [step.setting.expert_rewards() for step in rounds],
        "Q": [step.weights for step in rounds],
        "P": [step.mixture for step in rounds],
        "S": [simplex.support(step.mixture) for step in rounds],
        "A": [step.action for step in rounds],
        "X": [step.reward for step in rounds],
        r"\hat L": [step.action_losses for step in rounds],
        r"\hat X": [step.action_estimates for step in rounds],
        r"\tilde L": [step.losses for step in rounds],
        r"\tilde X": [step.estimates for step in rounds],
        r"\Delta": lambda k: partial(simplex.contains, k),
    }
    if eta is not None:
        names[r"\eta"] = eta
        names["Z"] = [simplex.average(step.weights, step.factors(eta)) for step in rounds]
        names["Q"].append(rounds[-1].next_weights(eta))
    return names


@check
def two_rounds_worked_by_hand():
    F = Fraction
    bandit = [
        Setting((F(1, 2), 1), ((1, 0), (0, 1))),
        Setting((1, F(1, 3)), ((0, 1), (1, 0))),
    ]
    (first, second), final = run(bandit, sympy.log(2), [1, 2])
    assert first.mixture == [F(1, 2), F(1, 2)]
    assert first.action_estimates == [0, 1]
    assert second.weights == [F(1, 3), F(2, 3)]
    assert second.mixture == policy(bandit, sympy.log(2))((1,)) == [F(2, 3), F(1, 3)]
    assert second.action_losses == [0, 2]
    assert second.estimates == [-1, 1]
    assert final == [F(1, 9), F(8, 9)]


@check
def an_action_of_probability_zero_is_charged_nothing():
    step = Round(equal_weights(2), Setting((0, 0), ((1, 0), (1, 0))), 2)
    assert step.mixture == [1, 0]
    assert step.action_losses == [0, 0]


@check
def the_page_describes_this_code():
    half, eta = Fraction(1, 2), sympy.log(4)
    setting = Setting((0, half, 1), ((half, half, 0), (0, 1, 0)))
    for action, t, m, i in grid(action=[2, 3], t=[1, 2], m=[1, 2], i=[1, 2, 3]):
        rounds, _ = run([setting, setting], eta, [1, action])
        confirm(notation(rounds, eta) | {"t": t, "m": m, "i": i})
