from lemmary import check, use

integers = use("def-divisibility")


def congruent(a, b, n):
    return integers.divides(n, a - b)


@check
def the_clock():
    assert [a for a in range(-24, 25) if congruent(a, 2, 12)] == [-22, -10, 2, 14]
