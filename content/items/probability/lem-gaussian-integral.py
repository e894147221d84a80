import numpy as np

from lemmary import check, draws, refute

AXIS, SPACING = np.linspace(-12, 12, 61, retstep=True)


def quadrature(V, s):
    """The integral as a Riemann sum, which converges very fast for a Gaussian."""
    d = len(s)
    x = np.stack(np.meshgrid(*[AXIS] * d), axis=-1).reshape(-1, d)
    return np.exp(x @ s - ((x @ V) * x).sum(axis=1) / 2).sum() * SPACING**d


@check
def against_quadrature_in_up_to_three_dimensions():
    for rng in draws(12):
        d = rng.integers(1, 4)
        root, s = rng.uniform(-0.7, 0.7, size=(d, d)), rng.uniform(-1, 1, size=d)
        V = np.eye(d) / 2 + root @ root.T
        integral = quadrature(V, s)
        volume = np.sqrt((2 * np.pi) ** d / np.linalg.det(V))
        np.testing.assert_allclose(integral, volume * np.exp(s @ np.linalg.solve(V, s) / 2))
        with refute("the norm of V in place of that of its inverse"):
            np.testing.assert_allclose(integral, volume * np.exp(s @ V @ s / 2), rtol=1e-3)
