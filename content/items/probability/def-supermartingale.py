"""An outcome is a path, and a process is a function of the path so far."""

from fractions import Fraction
from itertools import product
from math import prod

from lemmary import check, confirm, grid, use

spaces = use("def-probability-space")
conditioning = use("def-conditional-expectation")


def drifts(space, process):
    """Every value that E[M_{t+1} | F_t] − M_t takes, at any time."""
    found = set()
    for t in range(len(next(iter(space)))):
        forecast = conditioning.conditional(
            space, lambda path, t=t: process(path[: t + 1]), lambda path, t=t: path[:t]
        )
        found |= {forecast(path) - process(path[:t]) for path in space if space[path] > 0}
    return found


def is_supermartingale(space, process):
    values = (process(path[:t]) for path in space for t in range(len(path) + 1))
    return min(values) >= 0 and max(drifts(space, process)) <= 0


def games(*factors):
    """Two rounds, each of which multiplies a fortune by one of the factors at random."""
    return spaces.uniform(product(factors, repeat=2))


@check
def fair_unfavourable_and_favourable_games():
    half = Fraction(1, 2)
    assert drifts(games(0, 2), prod) == {0}
    assert drifts(games(0, 1), prod) == {0, -half}
    assert is_supermartingale(games(0, 1), prod)
    assert not is_supermartingale(games(half, 2), prod)
    assert not is_supermartingale(games(-1, 3), prod)


@check
def the_displayed_inequality():
    for factors, path in grid(factors=[(0, 2), (0, 1)], path=[(0, 0), (1, 0)]):
        outcome = tuple(factors[choice] for choice in path)
        forecast = conditioning.conditional(games(*factors), prod, lambda path: path[:1])
        confirm({r"\mathbb E[M_{t+1}\mid\mathcal F_t]": forecast(outcome), "M_t": outcome[0]})
