from lemmary import check, confirm, use

bezout = use("thm-bezout")


@check("1.1", "2.1", "3.1")
def down_and_back():
    a, b = 252, 198
    assert bezout.coefficients(a, b) == (4, -5)
    confirm({"a": a, "b": b})
