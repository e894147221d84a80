from itertools import combinations, permutations

from lemmary import check, confirm, grid, refute, use

determinants = use("def-determinant")
sign = determinants.sign
COUNTS = {"N": determinants.inversions, r"\operatorname{sgn}": sign}
PERMUTATIONS = list(permutations(range(4)))


@check("1.1")
def the_sign_of_a_composition():
    for sigma, tau in grid(sigma=PERMUTATIONS, tau=PERMUTATIONS[::5]):
        rho = [sigma[i] for i in tau]
        both = sum(tau[i] > tau[j] and rho[i] < rho[j] for i, j in combinations(range(4), 2))
        confirm({r"\sigma": sigma, r"\tau": tau, r"\rho": rho, "b": both, **COUNTS})


@check("1.2")
def a_swap_is_odd():
    for p, q in grid(p=range(6), q=range(6), where=lambda p, q: p < q):
        swap = [{p: q, q: p}.get(i, i) for i in range(6)]
        confirm({"p": p, "q": q, r"\kappa": swap, **COUNTS})
        with refute("a swap inverts only its own pair"):
            assert determinants.inversions(swap) == 1


@check("2.1")
def the_sign_of_an_inverse():
    for tau in grid(tau=PERMUTATIONS):
        assert sign([tau.index(i) for i in range(4)]) == sign(tau)
