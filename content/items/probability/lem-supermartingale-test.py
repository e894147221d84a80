from itertools import product

from lemmary import check, confirm, grid, refute, require, use

spaces = use("def-probability-space")
processes = use("def-supermartingale")
TOSSES = spaces.uniform(product("HT", repeat=2))
# Each event of the information after one toss, as the first tosses that it allows.
EVENTS = ["", "H", "T", "HT"]


def passes(M, event):
    part = {path: p for path, p in TOSSES.items() if path[0] in event}
    later = spaces.expectation(part, lambda path: M[path])
    return later <= spaces.expectation(part, lambda path: M[path[:1]])


@check
def the_displayed_inequality():
    M = {(): 2, ("H",): 3, ("T",): 1} | dict(zip(TOSSES, [5, 0, 2, 0], strict=True))
    for t, event in grid(t=[0, 1], event=EVENTS, where=lambda t, event: t == 1 or len(event) != 1):
        values = {f"M_{s}": lambda path, s=s: M[path[:s]] for s in range(3)}
        values[r"\mathbf 1_G"] = lambda path, event=event: int(path[0] in event)
        confirm({"t": t, r"\mathbb E": spaces.law(TOSSES, **values)})


@check("1.1", "3.1")
def every_way_to_end_a_game_of_two_tosses():
    for ends in grid(ends=list(product(range(4), repeat=4))):
        M = {(): 2, ("H",): 1, ("T",): 2} | dict(zip(TOSSES, ends, strict=True))
        is_supermartingale = processes.is_supermartingale(TOSSES, M.__getitem__)
        require("a supermartingale", is_supermartingale)
        assert is_supermartingale == all(passes(M, event) for event in EVENTS)
        with refute("testing only the whole space"):
            assert is_supermartingale == passes(M, "HT")
