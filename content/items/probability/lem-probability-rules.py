from fractions import Fraction
from itertools import combinations

from lemmary import check, grid, refute, use

spaces = use("def-probability-space")
SPACE = {1: Fraction(1, 2), 2: Fraction(1, 3), 3: Fraction(1, 6)}
EVENTS = [frozenset(event) for size in range(4) for event in combinations(SPACE, size)]


def P(event):
    return spaces.probability(SPACE, lambda outcome: outcome in event)


@check("1.1")
def complements_and_inclusions():
    for A, B in grid(A=EVENTS, B=EVENTS, where=lambda A, B: A <= B):
        assert P(B) == P(A) + P(B - A) >= P(A)
        assert P(set(SPACE) - A) == 1 - P(A)


@check("1.2", "2.1")
def unions_of_three_events():
    for A, B, C in grid(A=EVENTS, B=EVENTS, C=EVENTS):
        assert P(A | B | C) == P(A) + P(B - A) + P(C - A - B) <= P(A) + P(B) + P(C)
        with refute("probabilities add over overlapping events"):
            assert P(A | B | C) == P(A) + P(B) + P(C)
