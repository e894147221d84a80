from itertools import combinations, permutations

from lemmary import check, grid, refute, use

determinants = use("def-determinant")
sign = determinants.sign
PERMUTATIONS = list(permutations(range(4)))


@check("1.1")
def the_sign_of_a_composition():
    for sigma, tau in grid(sigma=PERMUTATIONS, tau=PERMUTATIONS):
        assert sign([sigma[i] for i in tau]) == sign(sigma) * sign(tau)


@check("1.2")
def a_swap_is_odd():
    for p, q in grid(p=range(6), q=range(6), where=lambda p, q: p < q):
        swap = [{p: q, q: p}.get(i, i) for i in range(6)]
        inverted = sum(earlier > later for earlier, later in combinations(swap, 2))
        assert inverted == 1 + 2 * (q - p - 1)
        assert sign(swap) == -1
        with refute("a swap inverts only its own pair"):
            assert inverted == 1


@check("2.1")
def the_sign_of_an_inverse():
    for tau in grid(tau=PERMUTATIONS):
        assert sign([tau.index(i) for i in range(4)]) == sign(tau)
