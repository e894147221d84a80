from sympy import Rational, Symbol

from lemmary import check, confirm, use

bandit = use("def-linear-bandit")
linucb = use("alg-linucb")


@check("1.1", "2.1", "3.1", "4.1")
def two_rounds():
    e1, e2 = bandit.vector(1, 0), bandit.vector(0, 1)
    policy = linucb.LinUCB(m2=0, delta=Rational(1, 2))
    run = bandit.Run(policy, [[e1, e2]] * 2, [0, 0], theta=bandit.vector(0, 0), lam=1)
    names = policy.names(run) | {"e_1": e1, "e_2": e2, "L": 1, "q": Symbol("q", real=True)}
    # The example ends at the second choice, before that round's reward and update.
    for statistic in ("X", "V", "b", r"\hat\theta"):
        del names[statistic][2]
    confirm(names)
