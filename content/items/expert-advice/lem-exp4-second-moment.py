from lemmary import check, confirm, grid, refute, require, use

simplex = use("def-simplex")
exp4 = use("alg-exp4")
situations = use("lem-exp4-well-defined").situations


def mean_square(step):
    return simplex.average(step.weights, [loss**2 for loss in step.losses])


@check("3.1")
def at_most_the_size_of_the_support():
    for Q, setting in grid(situation=situations()):
        moment = exp4.mean(mean_square, Q, setting)
        support = simplex.support(exp4.mix(Q, setting.advice))
        assert moment <= len(support) <= 3
        require("some action has probability zero", len(support) < 3)
        require("the moment equals the size of the support", moment == len(support) > 1)
        with refute("the bound holds after every draw, not only on average"):
            assert mean_square(exp4.Round(Q, setting, 1)) <= 3


@check("1.1", "2.1", "3.1")
def the_formulas_of_the_page():
    def possible(situation, a):
        Q, setting = situation
        return exp4.mix(Q, setting.advice)[a - 1] > 0

    three_specialists = (
        exp4.equal_weights(3),
        exp4.Setting((0, 0, 0), simplex.points(3, 1)),
    )
    cases = [three_specialists, *situations()[::13]]
    for (Q, setting), a in grid(situation=cases, a=[1, 2, 3], where=possible):
        step = exp4.Round(Q, setting, a)
        moment = exp4.mean(mean_square, Q, setting)
        names = {"W_1": mean_square(step), r"\mathbb E[W_t\mid\mathcal F_t]": moment}
        confirm(exp4.notation([step]) | names | {"t": 1, "m": 1, "a": a})
        require("the bound k is attained", moment == 3)
