from lemmary import check, confirm, use

bandit = use("def-linear-bandit")


@check("1.1", "2.1", "3.1")
def one_long_feature():
    run = bandit.replay([bandit.vector(2)], lam=1)
    confirm(
        run.names,
        false=[r"\sum_{t=1}^n\|A_t\|_{V_{t-1}^{-1}}^2 \le 2\log\frac{\det V_n}{\lambda^d}"],
    )
