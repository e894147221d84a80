from math import prod

from sympy import Rational

from lemmary import check, confirm, grid, refute, use

bandit = use("def-linear-bandit")

FEATURES = [bandit.vector(0, 0), bandit.vector(1, 0), bandit.vector(2, -1)]


@check("1.1", "2.1", "3.1")
def two_rounds_in_the_plane():
    for first, second, lam in grid(first=FEATURES, second=FEATURES, lam=[Rational(1, 2), 3]):
        run = bandit.replay([first, second], lam=lam)
        confirm(run.names | {"s": 2, "t": 2})
        with refute("widths taken after the update"):
            late = prod(1 + run.ridge[s].width(a) ** 2 for s, a in run.A.items())
            assert run.ridge[2].growth == late
