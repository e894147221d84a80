from sympy import Rational, Symbol

from lemmary import check, confirm, use

bandit = use("def-linear-bandit")
ellipsoid = use("thm-confidence-ellipsoid")


@check("1.1", "2.1", "3.1")
def every_member_of_the_family():
    M, delta = Symbol("M", positive=True), Rational(1, 2)
    run = bandit.replay([bandit.vector(1)], [0], theta=bandit.vector(M), lam=1)
    full, shortened = (ellipsoid.radius(run.ridge[0], m2, delta) for m2 in (M, 0))
    model = {"M": M, "m_2": M, "L": 1, r"\delta": delta, "q": Symbol("q", real=True)}
    confirm(run.names | model | {r"\rho_1": full, "r": shortened})
