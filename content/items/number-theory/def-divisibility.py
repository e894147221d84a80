from math import isqrt

from lemmary import check


def divides(d, a):
    return a == 0 if d == 0 else a % d == 0


def is_prime(n):
    # Divisors come in pairs, and the smaller of a pair is at most the square root.
    return n > 1 and not any(divides(d, n) for d in range(2, isqrt(n) + 1))


def gcd(a, b):
    """By search, as defined, so that Euclid's algorithm can be tested against it."""
    return max(d for d in range(1, max(abs(a), abs(b)) + 1) if divides(d, a) and divides(d, b))


@check
def known_values():
    assert [d for d in range(13) if divides(d, 12)] == [1, 2, 3, 4, 6, 12]
    assert [n for n in range(-3, 30) if is_prime(n)] == [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]
    assert [gcd(12, 18), gcd(-12, 18), gcd(0, -7), gcd(8, 15)] == [6, 6, 7, 1]
