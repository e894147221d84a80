from lemmary import check, confirm, grid, refute, require


@check("1.2", "3.1", "4.1")
def exactly_one_pair():
    for a, b in grid(a=range(-12, 13), b=range(1, 7)):
        pairs = [(q, a - q * b) for q in range(-13, 14)]
        allowed = [(q, r) for q, r in pairs if 0 <= r < b]
        assert len(allowed) == 1
        q, r = allowed[0]
        confirm({"a": a, "b": b, "q": q, "r": r, "q'": a // b, "r'": a % b})
        require("the remainder carries", b > 1 and r + 1 == b)
        with refute("the pair stays unique if the remainder may equal b"):
            assert sum(0 <= r <= b for _, r in pairs) == 1
