from lemmary import check, confirm


@check("1.1", "2.1")
def the_bound_fails_at_three():
    confirm({"z": 3}, false=[r"e^z\le1+z+\frac{z^2}2"])
