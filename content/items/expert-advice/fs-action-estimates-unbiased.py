from fractions import Fraction

from lemmary import check, confirm, use

Setting = use("def-expert-advice").Setting
exp4 = use("alg-exp4")


@check("1.1", "2.1", "3.1")
def the_second_action_is_never_seen():
    setting = Setting((Fraction(1, 2), Fraction(1, 3)), ((1, 0), (1, 0)))
    step = exp4.Round(exp4.equal_weights(2), setting, 1)
    law = [(step.mixture[0], {r"\hat X": [step.action_estimates]})]
    values = exp4.notation([step]) | {"t": 1, "i": 2, r"\mathbb E": law}
    confirm(values, false=[r"\mathbb E[\hat X_{t,i}]=x_{t,i}"])
