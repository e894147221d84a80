from lemmary import check, confirm, grid


def power(x, n):
    return 1 if n == 0 else power(x, n - 1) * x


def factorial(n):
    return 1 if n == 0 else factorial(n - 1) * n


def binomial(n, k):
    return factorial(n) // (factorial(k) * factorial(n - k))


@check
def known_values():
    assert [power(0, 0), power(0, 2), power(-2, 5)] == [1, 0, -32]
    assert [factorial(n) for n in range(6)] == [1, 1, 2, 6, 24, 120]
    assert [binomial(4, k) for k in range(5)] == [1, 4, 6, 4, 1]


@check
def the_displayed_recursions():
    for n, k in grid(n=range(4), k=range(4), where=lambda n, k: k <= n):
        confirm({"n": n, "k": k, "x": -3, "a": [2, -3, 5, 7]})
