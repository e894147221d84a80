from sympy import Rational

from lemmary import check, confirm, grid, refute, require, use

bandit = use("def-linear-bandit")

L = 5
FEATURES = [bandit.vector(5, 0), bandit.vector(0, 5), bandit.vector(3, 4), bandit.vector(1, -1)]


@check("1.1", "2.1", "3.1")
def two_rounds_in_the_plane():
    for first, second, lam in grid(first=FEATURES, second=FEATURES, lam=[Rational(1, 2), 3]):
        run = bandit.replay([first, second], lam=lam)
        confirm(run.names | {"L": L})

        growth, base = run.ridge[2].growth, 1 + Rational(L**2) / lam
        require("the bound is attained", growth == base**2)
        with refute("no factor d before the logarithm"):
            assert growth <= base
        with refute("L in place of its square"):
            assert growth <= (1 + Rational(L) / lam) ** 2
