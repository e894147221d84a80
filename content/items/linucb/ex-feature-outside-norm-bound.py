from lemmary import check, confirm, use

bandit = use("def-linear-bandit")


@check("1.1", "2.1")
def the_update_ignores_the_bound():
    a = bandit.vector(2, 0)
    run = bandit.replay([a], [0], theta=bandit.vector(0, 0), lam=1)
    confirm(run.names | {"a": a, "L": 1, "m_2": 0})
