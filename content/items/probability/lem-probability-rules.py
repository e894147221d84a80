from fractions import Fraction
from itertools import combinations

from lemmary import check, confirm, grid, refute, use

spaces = use("def-probability-space")
SPACE = {1: Fraction(1, 2), 2: Fraction(1, 3), 3: Fraction(1, 6)}
EVENTS = [frozenset(event) for size in range(4) for event in combinations(SPACE, size)]


def P(event):
    return spaces.probability(SPACE, lambda outcome: outcome in event)


def sequence(*events):
    """The names of the page, for a finite sequence of events."""
    parts = [event.difference(*events[:n]) for n, event in enumerate(events)]
    return {
        **{f"A_{n}": event for n, event in enumerate(events)},
        "D": dict(enumerate(parts)),
        "U": frozenset().union(*events),
        r"\sum_n": range(len(events)),
        r"\mathbb P": P,
    }


@check("1.1")
def complements_and_inclusions():
    for A, B in grid(A=EVENTS, B=EVENTS, where=lambda A, B: A <= B):
        confirm({"A": A, "B": B, r"\Omega": set(SPACE), r"\mathbb P": P})


@check("2.1", "3.1")
def unions_of_three_events():
    for A, B, C in grid(A=EVENTS[::2], B=EVENTS, C=EVENTS[1::3]):
        confirm({"n": 2, **sequence(A, B, C)}, skip=[r"\mathbb P(U)=\sup_n\mathbb P(A_n)"])
        with refute("probabilities add over overlapping events"):
            assert P(A | B | C) == P(A) + P(B) + P(C)


@check("4.1")
def increasing_events():
    for A, B, C in grid(A=EVENTS, B=EVENTS, C=EVENTS, where=lambda A, B, C: A <= B <= C):
        confirm({"n": 1, **sequence(A, B, C)})
