from itertools import product
from math import prod

from lemmary import check, confirm, use

spaces = use("def-probability-space")
processes = use("def-supermartingale")


@check("1.1", "1.2", "2.1")
def three_tosses():
    n, c = 3, 8
    tosses = spaces.uniform(product([2, 0], repeat=n))
    assert processes.drifts(tosses, prod) == {0}
    p = spaces.probability(tosses, lambda path: any(prod(path[:t]) >= c for t in range(n + 1)))
    confirm({"n": n, "c": c, "M_0": prod([]), "p": p})
