from lemmary import check, confirm, grid, refute, require, use

exp4 = use("alg-exp4")
situations = use("lem-exp4-well-defined").situations


def mean(part, index, weights, setting):
    return exp4.mean(lambda step: getattr(step, part)[index - 1], weights, setting)


@check("3.1")
def right_on_average():
    for (Q, setting), m in grid(situation=situations(), m=[1, 2]):
        assert mean("estimates", m, Q, setting) == setting.expert_rewards()[m - 1]
        require("some action has probability zero", min(exp4.mix(Q, setting.advice)) == 0)
        with refute("the estimate is right after every draw"):
            assert exp4.Round(Q, setting, 1).estimates == setting.expert_rewards()


@check("1.1", "2.1", "3.1")
def the_formulas_of_the_page():
    for (Q, setting), i in grid(situation=situations()[::13], i=[1, 2, 3]):
        step = exp4.Round(Q, setting, 1)
        c = [
            (1 - x) / p if p > 0 else 0 for x, p in zip(setting.rewards, step.mixture, strict=True)
        ]
        means = {
            r"\mathbb E[\hat L_{t,i}\mid\mathcal F_t]": mean("action_losses", i, Q, setting),
            r"\mathbb E[\tilde L_{t,m}\mid\mathcal F_t]": mean("losses", 1, Q, setting),
            r"\mathbb E[\tilde X_{t,m}\mid\mathcal F_t]": mean("estimates", 1, Q, setting),
        }
        confirm(exp4.notation([step]) | means | {"t": 1, "m": 1, "i": i, "c": c})
