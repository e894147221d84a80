from sympy import Matrix, symbols

from lemmary import check, confirm, refute, use

matrices = use("def-matrix-product")


def generic(name, columns):
    return Matrix(2, columns, symbols(f"{name}:2:{columns}", real=True))


@check("1.1", "2.1", "3.1")
def for_all_matrices_of_size_two():
    confirm({name: generic(name, 2) for name in "ABC"} | {name: generic(name, 1) for name in "axy"})


@check
def the_order_of_factors_matters():
    A, B = Matrix([[1, 2], [0, 1]]), Matrix([[1, 0], [3, 1]])
    assert matrices.product(B.T, A.T) == matrices.product(A, B).T
    with refute("transposing keeps the order of the factors"):
        assert matrices.product(A.T, B.T) == matrices.product(A, B).T
