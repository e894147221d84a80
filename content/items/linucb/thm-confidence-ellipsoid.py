import numpy as np
from sympy import Rational, log, sqrt

from lemmary import check, confirm, draws, figure, grid, refute, require, use

bandit = use("def-linear-bandit")


def radius(ridge, m2, delta):
    return sqrt(ridge.lam) * m2 + sqrt(2 * log(1 / delta) + log(ridge.growth))


def misses(runs, m2, delta):
    """The probability that the parameter ever leaves the ellipsoid."""
    missed = [
        any(ridge.distance(run.theta) > radius(ridge, m2, delta) for ridge in run.ridge.values())
        for run in runs.values()
    ]
    return Rational(sum(missed), len(runs))


@check
def every_outcome_of_four_coin_flips():
    offer, delta = [bandit.vector(1), bandit.vector(-2)], Rational(3, 4)
    for m2 in grid(m2=[0, 2]):
        runs = bandit.coin_runs(bandit.greedy, [offer] * 4, theta=bandit.vector(m2))
        probability = misses(runs, m2, delta)
        require("the ellipsoid misses at some outcomes", probability > 0)
        assert probability <= delta
        with refute("no term for the parameter's norm"):
            assert misses(runs, 0, delta) <= delta


def outline(ridge, rho):
    angles = np.linspace(0, 2 * np.pi, 120)
    shape = float(rho) * np.linalg.cholesky(np.array(ridge.inverse, float))
    return np.array(ridge.estimate, float) + shape @ [np.cos(angles), np.sin(angles)]


@check("1.1", "2.1", "3.1")
def one_run_on_the_good_event():
    from matplotlib.figure import Figure  # slow to import, and other items use this file

    theta, m2, delta = bandit.vector(3, 4) / 5, 1, Rational(1, 10)
    features = [bandit.vector(1, 0), bandit.vector(3, 4) / 5, bandit.vector(4, 3) / 5] * 20
    fig = Figure(figsize=(5, 4), layout="constrained")
    axes = fig.subplots()
    for rng in draws(1):
        run = bandit.replay(features, rng.choice([1, -1], 60).tolist(), theta=theta, lam=2)
        for t in grid(t=[1, 7, 61]):
            rho = radius(run.ridge[t - 1], m2, delta)
            confirm(run.names | {"t": t, r"\rho": {t: rho}, "m_2": m2, r"\delta": delta})
            axes.plot(*outline(run.ridge[t - 1], rho), label=f"round {t}")
    axes.plot(*map(float, theta), "k*", label="parameter")
    axes.set_aspect("equal")
    fig.legend(loc="outside right upper")
    figure("The ellipse closes in fastest along the directions that are played", fig)
