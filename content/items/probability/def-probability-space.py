"""A finite probability space is a dict from outcomes to their probabilities.

A random variable is a function of the outcome, and an event is a predicate.
"""

from fractions import Fraction
from itertools import product

from lemmary import check, confirm, grid


def uniform(outcomes):
    outcomes = list(outcomes)
    return dict.fromkeys(outcomes, Fraction(1, len(outcomes)))


def probability(space, event):
    return sum(mass for outcome, mass in space.items() if event(outcome))


def expectation(space, variable):
    return sum(mass * variable(outcome) for outcome, mass in space.items())


def law(space, **variables):
    """The joint law of the named variables, in the form that `confirm` takes."""
    return [
        (mass, {name: variable(outcome) for name, variable in variables.items()})
        for outcome, mass in space.items()
    ]


@check
def two_dice():
    dice = uniform(product(range(1, 7), repeat=2))
    assert probability(dice, lambda roll: sum(roll) == 7) == Fraction(1, 6)
    assert expectation(dice, sum) == 7
    assert expectation(dice, max) == Fraction(161, 36)


@check
def the_expectation_is_the_best_approximation_from_below():
    space = {0: Fraction(1, 2), 1: Fraction(1, 3), 3: Fraction(1, 6)}
    below = product(*(range(value + 1) for value in space))
    best = max(sum(c * mass for c, mass in zip(cs, space.values(), strict=True)) for cs in below)
    assert best == expectation(space, lambda value: value) == Fraction(5, 6)


@check
def two_dice_are_independent():
    dice = uniform(product(range(1, 7), repeat=2))
    for first, second in grid(first=[0, 1, 4], second=[2, 6]):
        A = {roll for roll in dice if roll[0] <= first}
        B = {roll for roll in dice if roll[1] <= second}
        confirm({"A": A, "B": B, r"\mathbb P": lambda event: probability(dice, event.__contains__)})
