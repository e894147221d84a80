from sympy import Rational, Symbol, exp, factorial

from lemmary import check, confirm, grid, refute, use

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


@check
def the_displayed_sums_are_those_of_taylors_formula():
    t = Symbol("t")
    for x, y, n in grid(x=[-2, Rational(1, 2)], y=[3], n=range(5)):
        taylor = [exp(t * x).diff(t, k).subs(t, 0) / factorial(k) for k in range(n + 1)]
        assert partial_sum(x, n) == sum(taylor)
        of_product = (exp(t * x) * exp(t * y)).diff(t, n).subs(t, 0) / factorial(n)
        confirm({"x": x, "y": y, "n": n, "p_n(x)": sum(taylor), "c_n": of_product})
