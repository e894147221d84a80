from z3 import Abs, Reals

from lemmary import check, prove, refute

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
