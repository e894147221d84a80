from fractions import Fraction

from lemmary import check, confirm, grid, refute


@check("4.1")
def consecutive_integers_leave_no_gap():
    for m, n in grid(m=range(-4, 5), n=range(-4, 5), where=lambda m, n: m < n):
        confirm({"m": m, "n": n})
        with refute("the same for halves of integers"):
            assert Fraction(m, 2) + 1 <= Fraction(n, 2)
