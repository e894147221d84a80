from math import gcd

from sympy import Symbol

from lemmary import check, confirm, use

integers = use("def-divisibility")


def bases(n):
    return {a for a in range(1, n + 1) if gcd(a, n) == 1}


@check("1.1", "2.1", "3.1", "4.1")
def every_base_is_fooled():
    n = 561
    p, q, r = (d for d in range(n) if integers.divides(d, n) and integers.is_prime(d))
    confirm({"n": n, "U": bases(n), "p": p, "q": q, "r": r, "N": Symbol("N", integer=True)})


@check
def no_smaller_number_does_this():
    composites = [n for n in range(2, 562) if not integers.is_prime(n)]
    assert [n for n in composites if all(pow(a, n - 1, n) == 1 for a in bases(n))] == [561]
