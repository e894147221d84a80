from sympy import symbols

from lemmary import check, confirm, grid, refute, use

finite = use("def-finite-sums")


@check("2.1")
def as_polynomials():
    x, y = symbols("x y", positive=True)
    for n in grid(n=range(5)):
        confirm({"n": n, "x": x, "y": y})
        with refute("without the coefficients"):
            assert finite.power(1 + 1, n) == n + 1


@check("1.2")
def pascals_rule():
    for n, j in grid(n=range(1, 6), j=range(1, 6), where=lambda n, j: j <= n):
        confirm({"n": n, "j": j, "x": -2, "y": 5})
