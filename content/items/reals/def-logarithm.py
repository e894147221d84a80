from sympy import E, Rational

from lemmary import check, confirm, grid, use

series = use("def-exponential")


@check
def the_logarithm_undoes_the_exponential():
    for y in grid(y=[Rational(1, 3), 1, 2, E]):
        confirm({"y": y})


@check
def the_series_places_the_logarithm_of_two():
    assert series.partial_sum(Rational("0.6931"), 20) < 2
    assert series.partial_sum(Rational("0.6932"), 20) > 2
