from sympy import symbols

from lemmary import check, confirm, grid, refute

TERMS = [[2, -3, 5, -7], [1, 1, 1, 1], [0, -4, 0, 9]]


@check("3.3")
def sums_of_up_to_three_terms():
    alpha = symbols("alpha", real=True)
    b = symbols("b1:5", real=True)
    s = dict(enumerate(symbols("s0:5", real=True)))
    for n, m, a in grid(n=range(4), m=[0, 2], a=TERMS):
        confirm({"n": n, "m": m, "a": a, "b": b, "c": TERMS, "s": s, r"\alpha": alpha})
        with refute("the absolute value of a sum is the sum of the absolute values"):
            assert abs(sum(a[:n])) == sum(abs(term) for term in a[:n])
