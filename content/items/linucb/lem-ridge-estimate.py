from sympy import Matrix, Rational, symbols

from lemmary import check, confirm, grid, identity, require, use

bandit = use("def-linear-bandit")

FEATURES = [bandit.vector(0, 0), bandit.vector(1, 0), bandit.vector(2, -1)]


def loss(run, theta):
    misfit = sum((run.X[s] - theta.dot(a)) ** 2 for s, a in run.A.items())
    return misfit + run.ridge[0].lam * theta.dot(theta)


@check("1.1", "2.1", "3.1", "4.1")
def the_square_completes():
    x, theta = bandit.vector(1, 2), bandit.vector(-1, 3)
    for first, second, lam in grid(first=FEATURES, second=FEATURES, lam=[Rational(1, 2), 3]):
        run = bandit.replay([first, second], [2, -1], lam=lam)
        require("the features do not span the plane", first == second)
        assert run.ridge[2].V.is_positive_definite
        confirm(
            run.names | {"t": 2, "x": x, r"\theta": theta, r"\ell": lambda v, run=run: loss(run, v)}
        )


@check("4.1")
def the_gradient_vanishes_for_all_rewards():
    theta = Matrix(symbols("theta:2"))
    run = bandit.replay(FEATURES, symbols("X:3"), lam=symbols("lambda", positive=True))
    gradient = loss(run, theta).diff(theta)
    identity(gradient.subs(zip(theta, run.ridge[3].estimate, strict=True)), 0 * theta)
