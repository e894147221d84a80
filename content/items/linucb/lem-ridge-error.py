from sympy import Rational, sqrt

from lemmary import check, confirm, grid, refute, use

bandit = use("def-linear-bandit")


@check("1.1", "2.1", "3.1", "4.1")
def noise_and_bias():
    features = [bandit.vector(1, 0), bandit.vector(1, 2)]
    for theta, noises, lam, t in grid(
        theta=[bandit.vector(0, 0), bandit.vector(3, -4)],
        noises=[(0, 0), (2, -1)],
        lam=[Rational(1, 4), 4],
        t=range(3),
    ):
        run = bandit.replay(features, noises, theta=theta, lam=lam)
        ridge = run.ridge[t]
        confirm(run.names | {"t": t, "z": ridge.estimate - theta})

        error, noise = ridge.distance(theta), ridge.width(run.S[t])
        with refute("λ in place of its square root"):
            assert error <= noise + lam * theta.norm()
        with refute("no noise term"):
            assert error <= sqrt(lam) * theta.norm()
