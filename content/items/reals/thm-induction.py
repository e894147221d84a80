from itertools import product

from lemmary import check, grid, refute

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
