from sympy import Matrix

from lemmary import check, confirm, use

definite = use("def-positive-definite")
determinants = use("def-determinant")


@check("1.1", "2.1", "3.1")
def the_bound_fails():
    V = Matrix([[1, 2, 2], [2, 1, 2], [2, 2, 1]])
    assert V.is_symmetric()
    assert determinants.determinant(V) == 5
    assert not definite.is_positive_definite(V)
    confirm(
        {"d": 3, "V": V, "x": [1, -1, 0]},
        false=[r"\det V\le\left(\frac{\operatorname{tr}(V)}d\right)^d"],
    )
