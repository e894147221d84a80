"""Whether a symbolic value takes every value that the page allows its name."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import sympy

from lemmary.checks.relations.sizes import size
from lemmary.checks.relations.values import Interval, Region, Scalar, Value, is_scalar

Restriction = tuple[str, Scalar]
"""A relation sign and a bound, or a kind of number such as "odd" and None."""

_ZERO = sympy.Integer(0)
_INTEGER = ("integer", None)
MEANINGS: dict[str, set[Restriction]] = {
    "positive": {(">", _ZERO)},
    "negative": {("<", _ZERO)},
    "nonnegative": {(r"\ge", _ZERO)},
    "nonpositive": {(r"\le", _ZERO)},
    "nonzero": {(r"\ne", _ZERO)},
    "integer": {_INTEGER},
    "natural": {_INTEGER, (r"\ge", _ZERO)},
    "whole": {_INTEGER, (r"\ge", _ZERO)},
    "even": {_INTEGER, ("even", None)},
    "odd": {_INTEGER, ("odd", None)},
    "prime": {_INTEGER, ("prime", None), (">", sympy.Integer(1))},
    "rational": {("rational", None)},
    "irrational": {("irrational", None)},
}
"""What each word says of a number."""

_SETS = {r"\mathbb{Z}": "integer", r"\mathbb{N}": "natural", r"\mathbb{Q}": "rational"}
_MIRRORED = {"<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le", r"\ne": r"\ne"}
_FACTS = ("real", "composite", "noninteger", *MEANINGS)
_SMALL = 60
"""A value with more nodes is not solved for its symbol."""
_FEW = 12
"""With more restrictions on one name, none is used: every pair of bounds costs algebra."""


def restrictions(sign: str, other: Value, *, on_left: bool) -> set[Restriction]:
    """What a relation says of the name that stands alone on one side of it."""
    if sign in _MIRRORED and is_scalar(other) and other.is_real:
        return {(sign if on_left else _MIRRORED[sign], other)}
    if sign == r"\in" and isinstance(other, Interval):
        above = restrictions(">" if other.ends[0] == "(" else r"\ge", other.low, on_left=True)
        below = restrictions("<" if other.ends[1] == ")" else r"\le", other.high, on_left=True)
        return above | below
    if sign == r"\in" and isinstance(other, Region):
        return MEANINGS.get(_SETS.get(other.tex, ""), set())
    return set()


@lru_cache(maxsize=4096)
def free_symbols(number: Scalar, stated: frozenset[Restriction]) -> frozenset[Any]:
    """The symbols that can each carry the number to all that the restrictions allow."""
    if size(number).nodes > _SMALL or size(number).terms > _SMALL:
        return frozenset()
    target = sympy.Dummy(real=True)
    equation = (number - target).as_numer_denom()[0]
    allowed, found = list(_supersets(stated if len(stated) <= _FEW else frozenset())), set()
    for symbol in number.free_symbols:
        slope = equation.diff(symbol) if equation.is_polynomial(symbol) else symbol
        if slope.has(symbol):
            continue
        solution = -equation.xreplace({symbol: _ZERO}) / slope
        needed = [sympy.factor_terms(sympy.together(solution.subs(target, x))) for x in allowed]
        facts = [fact for fact in _FACTS if symbol.assumptions0.get(fact)]
        if all(any(getattr(value, f"is_{fact}") for value in needed) for fact in facts):
            found.add(symbol)
    return frozenset(found)


def _supersets(stated: frozenset[Restriction]) -> Iterator[Scalar]:
    """Expressions that each take every allowed value, and perhaps more."""
    yield sympy.Dummy(real=True)
    for sign, bound in stated:
        way, strict = (1 if sign in (">", r"\ge") else -1), sign in ("<", ">")
        if bound is None:
            yield sympy.Dummy(**{sign: True})
            if sign == "odd":
                yield 2 * sympy.Dummy(integer=True) + 1
        elif sign == r"\ne":
            yield bound + sympy.Dummy(nonzero=True)
        elif _INTEGER in stated and bound.is_integer:
            yield bound + way * (int(strict) + sympy.Dummy(integer=True, nonnegative=True))
        else:
            gap = sympy.Dummy(**{"positive" if strict else "nonnegative": True})
            yield bound + way * gap
            # With an open far end, the gap runs from one bound to the other.
            far = "<" if way > 0 else ">"
            yield from ((bound + end * gap) / (1 + gap) for its, end in stated if its == far)
