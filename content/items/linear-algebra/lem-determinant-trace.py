from itertools import combinations_with_replacement

from sympy import Matrix, Rational, diag

from lemmary import check, confirm, grid, refute, require

U = Matrix([[1, 2, 2], [2, 1, -2], [2, -2, 1]]) / 3
SPECTRA = list(combinations_with_replacement([Rational(1, 2), 2, 5], 3))


@check("1.1", "2.1")
def matrices_with_known_eigenvalues():
    for eigenvalues in grid(eigenvalues=SPECTRA):
        V = U * diag(*eigenvalues) * U.T
        require("equality", V.det() == (V.trace() / 3) ** 3)
        confirm({"d": 3, "V": V, r"\lambda": eigenvalues})
        with refute("the exponent d − 1"):
            assert V.det() <= (V.trace() / 3) ** 2
