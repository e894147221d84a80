from sympy import Rational, exp, factorial

from lemmary import check, grid, refute, use

limits = use("def-limit")


def partial_sum(x, n):
    """The exponential series at x, up to the power n."""
    return limits.partial_sum(lambda k: x**k / factorial(k), n)


@check
def known_values():
    assert [partial_sum(1, n) for n in range(4)] == [1, 2, Rational(5, 2), Rational(8, 3)]
    assert partial_sum(0, 5) == 1


@check
def the_series_and_its_products_approach_the_exponential():
    tolerance = Rational(1, 10**9)
    for x, y in grid(x=[-2, Rational(1, 2), 1], y=[-1, 2]):
        assert abs(partial_sum(x, 25) - exp(x)) < tolerance
        by_degree = sum(
            x**k / factorial(k) * y ** (n - k) / factorial(n - k)
            for n in range(26)
            for k in range(n + 1)
        )
        assert abs(by_degree - exp(x) * exp(y)) < tolerance
        with refute("the series without its constant term"):
            assert abs(partial_sum(x, 25) - 1 - exp(x)) < tolerance
