from sympy import Matrix

from lemmary import check, confirm, grid, refute


@check
def symmetric_matrices_of_size_two():
    for p, q, r in grid(p=[-1, 2], q=[0, 2], r=[-1, 2]):
        A = Matrix([[p, q], [q, r]])
        U, D = A.diagonalize(normalize=True)
        assert D.is_diagonal()
        confirm({"d": 2, "A": A, "U": U, "D": D})
        with refute("without symmetry"):
            assert Matrix([[p, q], [0, r]]).is_diagonalizable()


@check
def a_repeated_eigenvalue():
    U = Matrix([[1, 2, 2], [2, 1, -2], [2, -2, 1]]) / 3
    A = Matrix([[2, 2, 2], [2, 5, 4], [2, 4, 5]])
    confirm({"d": 3, "A": A, "U": U, "D": Matrix.diag(10, 1, 1)})
