from lemmary import check, confirm, grid, refute, use

congruent = use("def-congruence").congruent


@check("1.1")
def an_equivalence_relation():
    for n, a, b, c in grid(n=range(1, 5), a=range(-3, 4), b=range(-3, 4), c=range(-3, 4)):
        assert congruent(a, a, n)
        assert congruent(a, b, n) == congruent(b, a, n)
        assert congruent(a, c, n) or not (congruent(a, b, n) and congruent(b, c, n))


@check("1.2", "3.1")
def sums_products_and_powers():
    for n, a, c, shift, j in grid(n=[4, 5], a=range(5), c=range(5), shift=[-1, 2], j=[0, 3]):
        b, d = a + shift * n, c + n
        confirm({"n": n, "a": a, "b": b, "c": c, "d": d, "j": j})
        with refute("congruent exponents give congruent powers"):
            assert congruent(a**c, a**d, n)
