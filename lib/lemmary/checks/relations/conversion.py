"""A check's Python values as exact ones."""

import numbers
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

import sympy

from lemmary.checks.relations import limits
from lemmary.checks.relations.arithmetic import bounded
from lemmary.checks.relations.errors import ConfirmError, Undecided
from lemmary.checks.relations.keys import read_key
from lemmary.checks.relations.signs import possible_signs
from lemmary.checks.relations.values import (
    FiniteSet,
    Function,
    Interval,
    Law,
    Matrix,
    Opaque,
    Scalar,
    Unusable,
    Value,
    is_scalar,
    subscript_key,
)


def convert(name: str, given: object, source: str | None) -> Value:
    try:
        return _convert(name, given, source, 0)
    except Undecided as error:
        return Unusable(f"The value of {name} {error}")


def _convert(name: str, given: Any, source: str | None, depth: int) -> Value:
    if isinstance(given, numbers.Rational) and not is_scalar(given):
        return _scalar(sympy.Rational(int(given.numerator), int(given.denominator)))
    if isinstance(given, str | Opaque):
        return given
    if isinstance(given, Decimal) and given.is_finite() and abs(given.adjusted()) < 4_000:
        return sympy.Rational(*given.as_integer_ratio())
    if isinstance(given, sympy.MatrixBase):
        if not 0 < min(given.shape) <= max(given.shape) <= limits.DIMENSION:
            raise Undecided(f"must have from 1 to {limits.DIMENSION} rows and columns.")
        return Matrix(tuple(tuple(map(_scalar, row)) for row in given.tolist()))
    if isinstance(given, sympy.Lambda):
        return Function(name, given, source)
    if is_scalar(given):
        return _scalar(given)
    if isinstance(given, numbers.Number):
        raise Undecided("is a float, and floats confirm nothing: use Fraction or sympy.")
    if given is sympy.true or given is sympy.false:
        return sympy.Integer(bool(given))
    if isinstance(given, sympy.Interval):
        ends = "[("[bool(given.left_open)] + "])"[bool(given.right_open)]
        return Interval(_scalar(given.start), _scalar(given.end), ends)
    if depth > limits.NESTING:
        raise Undecided(f"nests more than {limits.NESTING} deep.")
    if hasattr(given, "tolist"):
        return _convert(name, given.tolist(), source, depth + 1)
    if isinstance(given, Mapping):
        keys = [_convert(name, key, source, depth + 1) for key in given]
        keys = [key if isinstance(key, tuple) else (key,) for key in keys]
        return Function(name, dict(zip(keys, given.values(), strict=True)), source)
    is_set = isinstance(given, set | frozenset | range | sympy.FiniteSet) or given is sympy.EmptySet
    if is_set or isinstance(given, list | tuple | sympy.Tuple):
        if len(given[: limits.TERMS + 1] if isinstance(given, range) else given) > limits.TERMS:
            raise Undecided(f"has more than {limits.TERMS:,} members.")
        if not is_set and given and all(map(_is_outcome, given)):
            return _law(name, given, depth)
        parts = [
            _convert(subscript_key(name, [sympy.Integer(k)]), part, source, depth + 1)
            for k, part in enumerate(given, 1)
        ]
        return FiniteSet(frozenset(parts)) if is_set else tuple(parts)
    return Function(name, given, source) if callable(given) else Opaque(name, given)


def _scalar(number: Any) -> Scalar:
    if number in (sympy.oo, -sympy.oo):
        return number
    try:
        bounded(number)
    except Undecided:
        raise Undecided("is too large.") from None
    return number if number.is_Rational else _real(number)


@lru_cache(maxsize=1024)
def _real(number: Any) -> Scalar:
    if number.has(sympy.Float):
        raise Undecided("holds a float, and floats confirm nothing: use Rational.")
    vague = [
        s for s in number.free_symbols if s.is_Symbol and s.is_real is None and s.is_commutative
    ]
    number = number.xreplace({symbol: _real_symbol(symbol) for symbol in vague})
    if not number.is_real:
        raise Undecided("is not known to be a real number.")
    return number


def _real_symbol(symbol: Any) -> Scalar:
    # Two dummies of one name are two unknowns.
    name = f"{symbol.name}_{symbol.dummy_index}" if symbol.is_Dummy else symbol.name
    return sympy.Symbol(name, **symbol.assumptions0, real=True)


def _is_outcome(part: object) -> bool:
    return isinstance(part, tuple | list) and len(part) == 2 and isinstance(part[1], Mapping)


def _law(name: str, given: Any, depth: int) -> Law:
    weights = [_convert(name, weight, None, depth + 1) for weight, _ in given]
    if (
        not all(map(is_scalar, weights))
        or any(-1 in possible_signs(weight) for weight in weights)
        or possible_signs(sympy.Add(*weights) - 1) != {0}
    ):
        raise ConfirmError(f"The probabilities of {name} must be nonnegative and add up to 1.")
    assignments = [
        tuple((read_key(key).name, _convert(key, v, None, depth + 1)) for key, v in values.items())
        for _, values in given
    ]
    return Law(tuple(zip(weights, assignments, strict=True)))


def to_python(value: Value) -> object:
    """A value as a check's own function receives it."""
    match value:
        case Matrix():
            return sympy.ImmutableMatrix(value.rows)
        case tuple():
            return tuple(map(to_python, value))
        case FiniteSet():
            return frozenset(map(to_python, value.members))
        case Interval():
            return sympy.Interval(value.low, value.high, value.ends[0] == "(", value.ends[1] == ")")
        case Opaque():
            return value.content
        case Function() if callable(value.rule):
            return value.rule
    return value
