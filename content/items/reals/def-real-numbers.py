from fractions import Fraction

from lemmary import check, confirm, grid

NUMBERS = [Fraction(-3, 2), 0, 2]


@check
def distributivity_and_absolute_value():
    for x, y, z in grid(x=NUMBERS, y=NUMBERS, z=NUMBERS):
        confirm({"x": x, "y": y, "z": z})
