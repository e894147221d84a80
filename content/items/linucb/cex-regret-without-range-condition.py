from sympy import Rational, Symbol

from lemmary import check, confirm, use

bandit = use("def-linear-bandit")
linucb = use("alg-linucb")
theorem = use("thm-linucb-log-det-regret")


@check("1.1", "2.1", "3.1", "4.1")
def one_costly_round():
    offer = [bandit.vector(0), bandit.vector(15)]
    policy = linucb.LinUCB(m2=1, delta=Rational(1, 2))
    run = bandit.Run(policy, [offer], [0], theta=bandit.vector(-1), lam=1)
    names = {"L": 15, "q": Symbol("q", real=True), "B": theorem.bound(policy, run, 1)}
    confirm(
        policy.names(run) | names,
        false=[r"R_n \le \sqrt{8n\beta_n\log\frac{\det V_n}{\lambda^d}}"],
    )
