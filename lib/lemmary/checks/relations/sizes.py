"""How large an expression is, and would grow, judged before any work is done on it."""

import math
from functools import lru_cache
from typing import NamedTuple

import sympy

from lemmary.checks.relations.values import Scalar

_HUGE = 1e18


class Size(NamedTuple):
    nodes: int
    bits: float
    """Roughly bounds the numbers in it, once it is multiplied out."""
    terms: float
    """Roughly bounds its terms, once it is multiplied out."""
    magnitude: float
    """Roughly bounds its value, with every symbol taken as 1."""


@lru_cache(maxsize=4096)
def size(number: Scalar) -> Size:
    if number.is_Rational:
        top, bottom = abs(number.p).bit_length(), number.q.bit_length()
        magnitude = _HUGE if top - bottom > 60 else abs(number.p) / number.q
        return Size(1, max(top, bottom), 1, magnitude)
    parts = [size(part) for part in number.args if isinstance(part, sympy.Expr)]
    if not parts:
        return Size(1, 2, 1, 1 if number.is_Symbol else 4)
    nodes = 1 + sum(part.nodes for part in parts)
    bits = sum(part.bits for part in parts)
    terms = sum(part.terms for part in parts)
    magnitude = sum(part.magnitude for part in parts)
    if number.is_Add:
        bits = 1 + max(part.bits for part in parts)
    elif number.is_Mul:
        terms = math.prod(part.terms for part in parts)
        magnitude = math.prod(max(part.magnitude, 1) for part in parts)
    elif isinstance(number, sympy.log):
        magnitude = bits
    elif number.is_Pow or isinstance(number, sympy.exp):
        base, exponent = number.as_base_exp()
        return power_size(size(base), size(exponent))
    return Size(nodes, min(bits, _HUGE), min(terms, _HUGE), min(magnitude, _HUGE))


def power_size(base: Size, exponent: Size) -> Size:
    times = max(exponent.magnitude, 1)
    terms = _HUGE
    if min(times, base.terms) < 60 and max(times, base.terms) < 1e6:
        terms = math.comb(int(times) + int(base.terms) - 1, int(times))
    bits = min(max(base.bits * times, exponent.bits), _HUGE)
    magnitude = 2 ** min(times * math.log2(max(base.magnitude, 1)), 60)
    terms = max(min(terms, _HUGE) if base.terms > 1 else 1, exponent.terms)
    return Size(base.nodes + exponent.nodes + 1, bits, terms, magnitude)
