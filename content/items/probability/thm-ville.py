from fractions import Fraction
from itertools import product
from math import prod

from lemmary import check, confirm, grid, refute, require, use

spaces = use("def-probability-space")
conditioning = use("def-conditional-expectation")
processes = use("def-supermartingale")
ROUNDS = 3
# Each round multiplies the fortune by one of two equally likely factors.
GAMES = [(0, 2), (Fraction(1, 2), Fraction(3, 2)), (Fraction(1, 4), Fraction(3, 2)), (0, 1)]
LEVELS = [Fraction(1, 2), 1, Fraction(3, 2), 2, 8]


def fortunes(path):
    return [prod(path[:t]) for t in range(len(path) + 1)]


def stopped_at(c):
    return lambda path: next((M for M in fortunes(path) if c <= M), prod(path))


def chance_of_reaching(space, c):
    return spaces.probability(space, lambda path: max(fortunes(path)) >= c)


@check("1.1", "2.1")
def stopping_keeps_a_supermartingale():
    for game, c in grid(game=GAMES, c=LEVELS):
        space = spaces.uniform(product(game, repeat=ROUNDS))
        assert processes.is_supermartingale(space, prod)
        assert processes.is_supermartingale(space, stopped_at(c))
        assert spaces.expectation(space, stopped_at(c)) <= 1


@check("3.1")
def the_maximal_inequality():
    for game, c in grid(game=GAMES, c=LEVELS):
        space = spaces.uniform(product(game, repeat=ROUNDS))
        process = {f"M_{t}": lambda path, t=t: prod(path[:t]) for t in range(ROUNDS + 1)}
        law = spaces.law(space, **process, N_3=stopped_at(c))
        times = {"n": ROUNDS, r"\sum_t": range(ROUNDS + 1)}
        confirm({"c": c, r"\mathbb E": law, r"\mathbb P": law, **times})

        chance = chance_of_reaching(space, c)
        require("equality, above the initial fortune", c > 1 and c * chance == 1)
        with refute("the final mean in place of the initial one"):
            assert c * chance <= spaces.expectation(space, prod)
        with refute("a favourable game"):
            assert c * chance_of_reaching(spaces.uniform(product([1, 2], repeat=ROUNDS)), c) <= 1


@check("2.1")
def one_round_of_the_stopped_process():
    for game, c in grid(game=GAMES, c=[Fraction(3, 2), 2]):
        space = spaces.uniform(product(game, repeat=2))
        forecast = conditioning.conditional(space, prod, lambda path: path[:1])
        law = spaces.law(
            space,
            M=lambda path: dict(enumerate(fortunes(path))),
            N=lambda path, c=c: {t: stopped_at(c)(path[:t]) for t in range(3)},
            **{
                r"\mathbf 1_{G_t}": lambda path, c=c: int(max(fortunes(path[:1])) < c),
                r"\mathbb E[M_{t+1}\mid\mathcal F_t]": forecast,
            },
        )
        confirm({"t": 1, "n": 2, r"\mathbb E": law})
