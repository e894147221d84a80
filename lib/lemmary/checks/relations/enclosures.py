"""Interval arithmetic: bounds that certainly hold a number between them."""

import math
from collections.abc import Mapping
from typing import Any

import mpmath
import sympy
from mpmath.ctx_iv import MPIntervalContext

from lemmary.checks.relations import limits
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.values import Scalar

# A context of our own, because a check may set the precision of mpmath's.
_intervals = MPIntervalContext()


def enclosed_sign(number: Scalar, bits: int, point: Mapping[Any, Scalar] = {}) -> int | None:
    """The sign of the number with its symbols at `point`, if `bits` of precision show it."""
    _intervals.prec = bits
    try:
        bounds = _enclose(number, point)
    except Undecided:
        return None
    if bounds.a > 0 or bounds.b < 0:
        return 1 if bounds.a > 0 else -1
    return 0 if bounds.a == 0 and bounds.b == 0 else None


def estimate(number: Scalar, bits: int) -> Any:
    """An mpmath number near a number that has no symbols."""
    _intervals.prec = bits
    return mpmath.mp.make_mpf(_enclose(number, {}).mid._mpi_[0])


def _enclose(number: Scalar, point: Mapping[Any, Scalar]) -> Any:
    number = point.get(number, number)
    if number.is_Rational:
        return _intervals.mpf(number.p) / number.q
    if number is sympy.pi or number is sympy.E:
        return +(_intervals.pi if number is sympy.pi else _intervals.e)
    if not (number.is_Add or number.is_Mul or number.is_Pow or number.func in _FUNCTIONS):
        raise Undecided("It has a term that cannot be bounded.")
    parts = [_enclose(part, point) for part in number.args]
    if number.is_Add or number.is_Mul:
        return sum(parts) if number.is_Add else math.prod(parts)
    if not number.is_Pow:
        return _FUNCTIONS[number.func](*parts)
    exponent = point.get(number.exp, number.exp)
    if exponent.is_Integer and abs(exponent) <= limits.BITS:
        if exponent < 0 and 0 in parts[0]:
            raise Undecided("A divisor is too near zero to be bounded.")
        return parts[0] ** int(exponent)
    return _exp(parts[1] * _log(parts[0]))


def _moderate(bounds: Any) -> Any:
    if not abs(bounds).b <= limits.BITS:
        raise Undecided("A number is too large.")
    return bounds


def _exp(bounds: Any) -> Any:
    if bounds.a == 0 and bounds.b == 0:
        return _intervals.mpf(1)
    return _widened(_intervals.exp(_moderate(bounds)))


def _log(bounds: Any) -> Any:
    if not bounds.a > 0:
        raise Undecided("A number is too near zero to be bounded.")
    return _widened(_intervals.log(bounds))


def _widened(bounds: Any) -> Any:
    """mpmath rounds transcendental functions outward from guard bits, which can be a hair short."""
    slack = _intervals.mpf(2) ** (4 - _intervals.prec)
    return bounds * (1 + _intervals.mpf([-1, 1]) * slack)


def _extreme(choose: Any) -> Any:
    return lambda *parts: _intervals.mpf([choose(p.a for p in parts), choose(p.b for p in parts)])


_FUNCTIONS: dict[Any, Any] = {
    sympy.exp: _exp,
    sympy.log: _log,
    sympy.sin: lambda bounds: _widened(_intervals.sin(_moderate(bounds))),
    sympy.cos: lambda bounds: _widened(_intervals.cos(_moderate(bounds))),
    sympy.Abs: abs,
    sympy.Max: _extreme(max),
    sympy.Min: _extreme(min),
}
