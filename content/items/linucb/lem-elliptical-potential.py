from sympy import Rational, log

from lemmary import check, confirm, grid, refute, require, use

bandit = use("def-linear-bandit")

# Floats lose the logarithm of the tiny feature, so the arithmetic is exact.
FEATURES = [bandit.vector(Rational(1, 10**9), 0), bandit.vector(1, 0), bandit.vector(2, -1)]


@check("1.1", "2.1")
def two_rounds_in_the_plane():
    for first, second, lam in grid(first=FEATURES, second=FEATURES, lam=[1, 3]):
        run = bandit.replay([first, second], lam=lam)
        u = {t: a.dot(run.ridge[t - 1].inverse * a) for t, a in run.A.items()}
        require("a term is clipped", max(u.values()) > 1)
        confirm(run.names | {"u": u, "t": 2})

        potential = log(run.ridge[2].growth)
        with refute("no factor 2"):
            assert sum(min(1, term) for term in u.values()) <= potential
        with refute("no clipping"):
            assert sum(u.values()) <= 2 * potential
