from fractions import Fraction

from z3 import Abs, Reals

from lemmary import check, confirm, grid, prove, refute

s, t, s_n, t_n, delta = Reals("s t s_n t_n delta")


@check("1.1")
def limits_in_the_wrong_order_separate_the_terms():
    gap = (s - t) / 2
    prove(t_n < s_n, given=[s > t, Abs(s_n - s) < gap, Abs(t_n - t) < gap])


@check("1.2")
def the_error_of_a_product():
    close = [delta <= 1, Abs(s_n - s) < delta, Abs(t_n - t) < delta]
    error = Abs(s_n * t_n - s * t)
    prove(error < delta * (1 + Abs(t) + Abs(s)), given=close)
    with refute("without the second-order term"):
        prove(error <= delta * (Abs(t) + Abs(s)), given=close)


@check("1.3")
def the_error_of_an_inverse():
    close = [delta <= Abs(t) / 2, Abs(t_n - t) < delta]
    error = Abs(1 / t_n - 1 / t)
    prove(error < 2 * delta / (t * t), given=close)
    with refute("without the factor 2"):
        prove(error < delta / (t * t), given=close)


@check("1.2", "1.3")
def the_displayed_bounds():
    error = Fraction(9, 10)
    for offset, sign in grid(offset=[-error, error], sign=[-1, 1]):
        terms = {"s_n": sign + offset, "t_n": 2 + offset}
        confirm({"s @ 1.2": sign, "t": 2, r"\delta": 1, **terms}, skip=[r"s_n\le t_n"])


@check("1.1")
def the_displayed_separation():
    for limit in grid(limit=[3, 10]):
        values = {"s @ 1.1": limit, "t": 2, r"\varepsilon": Fraction(limit - 2, 2)}
        terms = {"s_n": limit - Fraction(2, 5), "t_n": 2 + Fraction(2, 5)}
        confirm(values | terms, skip=[r"s_n\le t_n"])
