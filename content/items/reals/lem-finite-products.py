from itertools import product
from math import prod

from sympy import Matrix, symbols

from lemmary import check, confirm, grid, identity, refute


@check("2.1")
def regrouping_and_telescoping():
    a, b, s = [2, -3, 5], [7, 1, -2], {0: 3, 1: -2, 2: 5, 3: 7, 4: 11}
    for n, m in grid(n=range(4), m=range(3)):
        confirm({"n": n, "m": m, "a": a, "b": b, "s": s, "x": -2, "y": 3, "p": 2, "q": 3})
        with refute("powers preserve the order of negative numbers too"):
            assert (-3) ** n <= 2**n


@check("2.3")
def a_product_of_sums():
    c = Matrix(3, 2, symbols("c:3:2"))
    maps = product(range(2), repeat=3)
    identity(
        prod(sum(c.row(i)) for i in range(3)),
        sum(prod(c[i, sigma[i]] for i in range(3)) for sigma in maps),
    )
