from itertools import product

from sympy import Matrix, eye, symbols

from lemmary import check, confirm, grid, identity, refute, use

determinants = use("def-determinant")
MATRICES = [
    Matrix([[2, 0, 1], [1, 3, 2], [1, 1, 4]]),
    Matrix([[0, 1, 0], [1, 0, 0], [0, 0, 1]]),
    Matrix([[1, -2, 3], [0, 5, 1], [4, 1, -1]]),
]


def adjugate(A):
    def entry(j, i):
        replaced = A.as_mutable()
        replaced[i, :] = eye(A.rows).row(j)
        return determinants.determinant(replaced)

    return Matrix(A.rows, A.rows, entry)


@check("1.2")
def rearranging_rows():
    B = Matrix(3, 3, symbols("b:3:3"))
    for sigma in grid(sigma=list(product(range(3), repeat=3))):
        factor = determinants.sign(sigma) if len(set(sigma)) == 3 else 0
        identity(determinants.determinant(B[list(sigma), :]), factor * determinants.determinant(B))


@check("2.2", "3.1")
def products_and_inverses():
    for A, B in grid(A=MATRICES, B=MATRICES):
        inverse = {r"\operatorname{adj}": adjugate, "R": adjugate(A) / A.det(), "S": A}
        confirm({"d": 3, "A": A, "B": B, r"\lambda": -2, **inverse})
        with refute("the determinant is additive"):
            assert (A + B).det() == A.det() + B.det()
        with refute("the adjugate with rows and columns exchanged"):
            assert A.det() * eye(3) == A * adjugate(A).T
