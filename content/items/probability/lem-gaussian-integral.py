import numpy as np
from sympy import Matrix, Poly, Symbol, exp, integrate, oo, symbols

from lemmary import check, confirm, draws, grid, refute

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


@check
def by_integrating_out_one_coordinate_at_a_time():
    a, u = Symbol("a", positive=True), Symbol("u", real=True)
    bell = integrate(exp(-a * u**2), (u, -oo, oo))
    weights = Matrix([[3, 1, 0], [1, 2, -1], [0, -1, 5]])
    for d, shift in grid(d=[1, 2, 3], shift=[(0, 0, 0), (1, -2, 3)]):
        V, s, x = weights[:d, :d], Matrix(shift[:d]), Matrix(symbols(f"x:{d}"))
        exponent, factor = x.dot(s) - x.dot(V * x) / 2, 1
        point = dict(zip(x, [2, 1, -3], strict=False))
        height = exp(exponent.subs(point))
        for coordinate in x:
            # Complete the square: a translation leaves the integral of the bell unchanged.
            square, linear, rest = Poly(exponent, coordinate).all_coeffs()
            exponent, factor = rest - linear**2 / (4 * square), factor * bell.subs(a, -square)
        integrand = {"x": x.subs(point), "f(x)": height}
        confirm({"d": d, "V": V, "s": s, "Z": factor * exp(exponent), **integrand})
