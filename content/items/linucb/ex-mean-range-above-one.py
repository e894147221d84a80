from sympy import Symbol

from lemmary import check, confirm, use

bandit = use("def-linear-bandit")


@check("1.1", "2.1")
def the_model_holds_and_the_range_is_two():
    offer = [bandit.vector(0), bandit.vector(2)]
    run = bandit.Run(bandit.greedy, [offer], [0], theta=bandit.vector(1), lam=1)
    confirm(run.names | {"L": 2, "m_2": 1, "q": Symbol("q", real=True)})
