from itertools import product
from math import factorial

from lemmary import check, confirm, grid, refute

# A claim about the integers 0 to 5 is its list of truth values.
CLAIMS = list(product([False, True], repeat=6))


def passes_on(claim):
    return all(claim[n + 1] for n in range(5) if claim[n])


def follows_from_earlier_cases(claim):
    return all(claim[n] for n in range(6) if all(claim[:n]))


@check("1.1", "2.1")
def every_claim_about_six_integers():
    for claim in grid(claim=CLAIMS):
        assert (claim[0] and passes_on(claim)) == all(claim)
        assert follows_from_earlier_cases(claim) == all(claim)
        with refute("induction with no base case"):
            assert passes_on(claim) == all(claim)


@check
def the_factorials_obey_a_recursion():
    rules = {k: lambda value, k=k: (k + 1) * value for k in range(5)}
    for n in grid(n=range(5)):
        confirm({"n": n, "n_0": 0, "a": 1, "f": rules, "x": {k: factorial(k) for k in range(6)}})
