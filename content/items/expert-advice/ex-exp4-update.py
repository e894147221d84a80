from fractions import Fraction

from sympy import log

from lemmary import check, confirm, use

Setting = use("def-expert-advice").Setting
exp4 = use("alg-exp4")


@check("1.1", "2.1", "3.1", "4.1")
def one_round():
    half, eta = Fraction(1, 2), log(4)
    # Only the first reward matters: Exp4 never sees the others.
    setting = Setting((Fraction(1, 4), 0, 0), ((half, half, 0), (0, 1, 0)))
    rounds, _ = exp4.run([setting], eta, [1])
    confirm(exp4.notation(rounds, eta))
