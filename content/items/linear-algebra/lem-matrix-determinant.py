from sympy import Matrix, symbols

from lemmary import check, confirm, grid, identity, refute, use

determinants = use("def-determinant")
matrices = use("def-matrix-product")
# The first is not symmetric, so the roles of a and b cannot be exchanged.
INVERTIBLE = [Matrix([[2, 1], [5, 4]]), Matrix([[0, 1], [1, 0]]), Matrix([[3, 0], [0, 2]])]
VECTORS = [Matrix([0, 0]), Matrix([1, -1]), Matrix([2, 3])]


@check("1.1", "2.1")
def small_updates():
    for V, a, b in grid(V=INVERTIBLE, a=VECTORS, b=VECTORS):
        confirm({"d": 2, "V": V, "a": a, "b": b, "u": V.inv() * a})
        with refute("V in place of its inverse"):
            assert (V + matrices.outer(a, b)).det() == V.det() * (1 + matrices.inner(b, V * a))


@check("1.2", "2.1")
def any_update_of_the_identity_of_size_three():
    u, b = symbols("u:3"), symbols("b:3")
    for i in range(3):
        replaced = Matrix.eye(3)
        replaced[i, :] = Matrix([b])
        identity(determinants.determinant(replaced), b[i])
    updated = Matrix.eye(3) + matrices.outer(u, b)
    identity(determinants.determinant(updated), 1 + matrices.inner(b, u))
