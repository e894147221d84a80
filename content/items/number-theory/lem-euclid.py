from lemmary import check, confirm, grid, refute, require, use

integers = use("def-divisibility")
bezout = use("thm-bezout")


def divides_only_the_product(p, a, b):
    return integers.divides(p, a * b) and not integers.divides(p, a)


@check("1.1", "2.1", "3.1")
def small_primes():
    primes = filter(integers.is_prime, range(12))
    for p, a, b in grid(p=primes, a=range(-6, 13), b=range(-3, 13), where=divides_only_the_product):
        x, y = bezout.coefficients(p, a)
        confirm({"p": p, "a": a, "b": b, "x": x, "y": y})
        require("a negative factor", a < 0)

    for p, a, b in grid(p=range(2, 7), a=range(7), b=range(7)):
        with refute("p need not be prime"):
            assert integers.divides(p, b) or not divides_only_the_product(p, a, b)
