from sympy import Symbol

from lemmary import check, confirm, table, use

integers = use("def-divisibility")


def fermat(n):
    return 2**2**n + 1


@check("1.1", "2.1", "3.1")
def five_primes_and_then_a_product():
    assert [n for n in range(6) if not integers.is_prime(fermat(n))] == [5]
    d = next(d for d in range(2, fermat(5)) if integers.divides(d, fermat(5)))
    confirm({"F": fermat, "d": d, "n": Symbol("n", integer=True, nonnegative=True)})
    rows = [(n, fermat(n), "yes" if integers.is_prime(fermat(n)) else "no") for n in range(6)]
    table("The first Fermat numbers", ["n", "Fermat number", "prime"], rows)
