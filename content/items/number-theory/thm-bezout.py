from lemmary import check, confirm, grid, refute, require, use

integers = use("def-divisibility")


def coefficients(a, b):
    """Integers x and y with gcd(a, b) = ax + by, found as the proof finds them."""
    if a < 0 or b < 0:
        x, y = coefficients(abs(a), abs(b))
        return (-x if a < 0 else x), (-y if b < 0 else y)
    if b == 0:
        return 1, 0
    q, r = divmod(a, b)
    u, v = coefficients(b, r)
    return v, u - q * v


@check("1.1")
def every_sign():
    for a, b in grid(a=range(-9, 10), b=range(-9, 10), where=lambda a, b: (a, b) != (0, 0)):
        x, y = coefficients(a, b)
        assert a * x + b * y == integers.gcd(a, b)
        confirm({"a": a, "b": b, "x": x, "y": y})
        require("one number is zero", a * b == 0)
        with refute("some combination always equals 1"):
            assert any(a * x + b * y == 1 for x in range(-9, 10) for y in range(-9, 10))


@check("2.1", "2.2", "3.1")
def one_step_of_the_algorithm():
    for a, b in grid(a=range(1, 13), b=range(1, 13)):
        q, r = divmod(a, b)
        u, v = coefficients(b, r)
        x, y = coefficients(a, b)
        confirm({"a": a, "b": b, "q": q, "r": r, "u": u, "v": v, "x": x, "y": y})
