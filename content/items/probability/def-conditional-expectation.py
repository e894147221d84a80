from fractions import Fraction
from itertools import product

from lemmary import check, confirm, grid, refute, use

spaces = use("def-probability-space")


def conditional(space, variable, known):
    """The conditional expectation of a variable, given the value of `known`.

    It is the average over the outcome's cell, and zero on a cell of probability zero.
    """
    mass, total = {}, {}
    for outcome, p in space.items():
        cell = known(outcome)
        mass[cell] = mass.get(cell, 0) + p
        total[cell] = total.get(cell, 0) + p * variable(outcome)
    average = {cell: total[cell] / mass[cell] if mass[cell] else 0 for cell in mass}
    return lambda outcome: average[known(outcome)]


# Two dependent draws from 1, 2 and 3: a pair is as likely as its sum is large.
PAIRS = {pair: Fraction(sum(pair), 36) for pair in product([1, 2, 3], repeat=2)}


def first(pair):
    return pair[0]


def second(pair):
    return pair[1]


@check
def known_values():
    dice = spaces.uniform(product(range(1, 7), repeat=2))
    assert conditional(dice, sum, first)((2, 6)) == Fraction(11, 2)
    assert conditional(PAIRS, second, first)((1, 1)) == Fraction(20, 9)


@check
def the_same_integral_over_each_known_event():
    estimate = conditional(PAIRS, second, first)
    for event in grid(event=[{1}, {2}, {3}, {1, 3}, {1, 2, 3}]):
        part = {pair: p for pair, p in PAIRS.items() if first(pair) in event}
        assert spaces.expectation(part, estimate) == spaces.expectation(part, second)


@check
def tower_taking_out_and_freezing():
    def given_first(variable):
        return conditional(PAIRS, variable, first)

    def given_parity(variable):
        return conditional(PAIRS, variable, lambda pair: first(pair) % 2)

    chance = {i: given_first(lambda pair, i=i: second(pair) == i) for i in [1, 2, 3]}
    for z, a in grid(z=[1, 2, 3], a=[1, 2, 3]):
        at = (z, a)
        assert given_parity(given_first(second))(at) == given_parity(second)(at)
        product_given_first = given_first(lambda pair: first(pair) * second(pair))(at)
        assert product_given_first == z * given_first(second)(at)
        frozen = sum(z**i * chance[i](at) for i in chance)
        assert given_first(lambda pair: first(pair) ** second(pair))(at) == frozen
        with refute("taking out a factor that is not known"):
            assert product_given_first == a * given_first(first)(at)


@check
def the_displayed_rules():
    estimate = conditional(PAIRS, second, first)
    for event in grid(event=[{1}, {2, 3}]):
        variables = {
            "X": second,
            r"\mathbb E[X\mid\mathcal G]": estimate,
            r"\mathbf 1_G": lambda pair, event=event: int(first(pair) in event),
        }
        confirm({r"\mathbb E": spaces.law(PAIRS, **variables)})
