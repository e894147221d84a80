from sympy import Symbol

from lemmary import check, confirm, use

integers = use("def-divisibility")


def f(n):
    return n**2 + n + 41


@check("1.1", "2.1")
def forty_primes_and_then_a_square():
    assert [n for n in range(41) if not integers.is_prime(f(n))] == [40]
    confirm({"f": f, "n": Symbol("n", integer=True, nonnegative=True)})
