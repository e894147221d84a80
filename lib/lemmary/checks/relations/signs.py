"""The sign of a real expression, for every value of its symbols. Nothing here is a heuristic:
a method that fails leaves more signs possible, and never fewer.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import sympy

from lemmary.checks.relations import limits
from lemmary.checks.relations.enclosures import enclosed_sign
from lemmary.checks.relations.sizes import size
from lemmary.checks.relations.values import Scalar

Signs = frozenset[int]
ANY: Signs = frozenset({-1, 0, 1})
ZERO: Signs = frozenset({0})
POSITIVE: Signs = frozenset({1})

_EFFORT = 2
_SMALL = 120
"""Factoring and root isolation are tried only on expressions with fewer nodes than this."""


def possible_signs(number: Scalar) -> Signs:
    if number.is_Rational:
        return frozenset({(number.p > 0) - (number.p < 0)})
    return _signs(number, _EFFORT)


@lru_cache(maxsize=4096)
def _signs(number: Scalar, effort: int) -> Signs:
    if number.is_Rational:
        return possible_signs(number)
    closed = not number.free_symbols
    if closed and (sign := enclosed_sign(number, 96)) is not None:
        return frozenset({sign})
    found = _by_form(number)
    if effort and size(number).terms <= limits.EXPANDED_TERMS:
        attempts = _by_algebra(number, effort - 1, closed)
        while len(found) > 1 and (further := next(attempts, None)) is not None:
            found &= further
    if closed and len(found) > 1 and effort == _EFFORT:
        for bits in (512, 8192):
            if (sign := enclosed_sign(number, bits)) is not None:
                return frozenset({sign})
    return found or ANY


def _by_form(number: Scalar) -> Signs:
    if number.is_Add or number.is_Mul:
        found = ZERO if number.is_Add else POSITIVE
        for part in number.args:
            combine = _sum if number.is_Add else _product
            found = combine(found, _signs(part, 0))
        return found
    if number.is_Symbol:
        excluded = (number.is_nonnegative, number.is_zero is False, number.is_nonpositive)
        return frozenset(sign for sign, out in zip((-1, 0, 1), excluded, strict=True) if not out)
    if isinstance(number, sympy.exp):
        return POSITIVE
    if isinstance(number, sympy.log):
        return _signs(number.args[0] - 1, 0)
    if isinstance(number, sympy.Abs):
        return frozenset(map(abs, _signs(number.args[0], 0)))
    if number.is_Pow:
        base = _signs(number.base, 0)
        if number.exp.is_Integer:
            base = frozenset(map(abs, base)) if number.exp.is_even else base
            return base - ZERO if number.exp < 0 else base
        if base == POSITIVE:
            return base
        # A root is real here, so it is not negative.
        if number.exp.is_Rational or -1 not in base:
            return ZERO | POSITIVE
    return ANY


def _sum(first: Signs, second: Signs) -> Signs:
    pairs = [(a, b) for a in first for b in second]
    return ANY if any(a * b < 0 for a, b in pairs) else frozenset(a or b for a, b in pairs)


def _product(first: Signs, second: Signs) -> Signs:
    return frozenset(a * b for a in first for b in second)


def _by_algebra(number: Scalar, effort: int, closed: bool) -> Iterator[Signs]:
    top, bottom = sympy.together(_with_split_logarithms(number)).as_numer_denom()
    if size(top).terms > limits.EXPANDED_TERMS or size(top).bits > limits.BITS:
        return
    top = sympy.expand(top)
    divisor = _signs(bottom, 0) - ZERO
    yield _product(_signs(top, 0), divisor)
    if size(top).nodes > _SMALL or size(top).bits > limits.ROOT_BITS:
        return
    yield _product(_by_squaring(top, effort), divisor)
    if top.has(sympy.sin, sympy.cos) and sympy.expand(top.rewrite(sympy.exp)) == 0:
        yield ZERO
    if closed:
        return
    yield _signs(_with_bounds_built_in(number), effort)
    yield _by_cases(number, effort)
    if _degree(top) <= 12:
        yield _product(_by_roots(top), divisor)
        yield _product(_signs(sympy.factor(top), 0), divisor)


def _with_split_logarithms(number: Scalar) -> Scalar:
    """With `\\log 12` as `2 \\log 2 + \\log 3`, so that equal sums of logarithms look alike."""

    def split(argument: Scalar) -> Scalar:
        if size(argument).bits > limits.ROOT_BITS:
            return sympy.log(argument)
        if argument.is_Rational:
            factors = sympy.factorrat(argument, limit=1_000)
            return sympy.Add(*(times * sympy.log(prime) for prime, times in factors.items()))
        argument = sympy.together(argument)
        powers = [factor.as_base_exp() for factor in sympy.Mul.make_args(argument)]
        if all(_signs(base, 0) == POSITIVE for base, _ in powers):
            return sympy.Add(
                *(e * (split(b) if b.is_Rational else sympy.log(b)) for b, e in powers)
            )
        return sympy.log(argument)

    return number.replace(sympy.log, split)


def _by_squaring(number: Scalar, effort: int) -> Signs:
    """For a, b >= 0, a - b has the sign of a^2 - b^2, which has fewer roots in it."""
    if not any(not power.exp.is_Integer for power in number.atoms(sympy.Pow)):
        return ANY
    above, below = sympy.sift(sympy.Add.make_args(number), lambda t: -1 not in _signs(t, 0), True)
    if any(1 in _signs(term, 0) for term in below):
        return ANY
    return _signs(sympy.Add(*above) ** 2 - sympy.Add(*below) ** 2, effort)


def _with_bounds_built_in(number: Scalar) -> Scalar:
    """With what is at least 1, such as a positive integer or e^{x^2}, as 1 plus an unknown."""
    known = {
        symbol: 1 + sympy.Dummy(nonnegative=True)
        for symbol in number.free_symbols
        if symbol.is_integer and symbol.is_positive
    }
    for power in number.atoms(sympy.exp):
        signs = _signs(power.args[0], 0)
        if -1 not in signs or 1 not in signs:
            at_least_one = 1 + sympy.Dummy(**{"nonnegative" if 0 in signs else "positive": True})
            known[power] = 1 / at_least_one if -1 in signs else at_least_one
    return number.xreplace(known)


def _by_cases(number: Scalar, effort: int) -> Signs:
    """A maximum is one of its arguments, and |x| is x or -x."""
    choices = sorted(number.atoms(sympy.Max, sympy.Min, sympy.Abs), key=sympy.default_sort_key)
    # Under a root or a divisor, the wrong branch might not be a real number.
    if not choices or not number.xreplace(dict.fromkeys(choices, _UNKNOWN)).is_polynomial(_UNKNOWN):
        return ANY
    choice = choices[0]
    inner = choice.args[0]
    branches = (inner, -inner) if isinstance(choice, sympy.Abs) else choice.args
    cases = [_signs(number.xreplace({choice: branch}), effort) for branch in branches]
    found = frozenset[int]().union(*cases)
    slope = _signs(number.xreplace({choice: _UNKNOWN}).diff(_UNKNOWN), 0)
    if len(choices) == 1 and len(slope) == 1 and slope != ZERO:
        # It moves one way with the extreme, so each branch bounds it from one side.
        way = min(slope) * (-1 if isinstance(choice, sympy.Min) else 1)
        least = max(min(way * sign for sign in case) for case in cases)
        return frozenset(sign for sign in found if way * sign >= least)
    return found


_UNKNOWN = sympy.Dummy(real=True)


def _degree(number: Scalar) -> Any:
    exponents = [size(power.as_base_exp()[1]) for power in number.atoms(sympy.Pow, sympy.exp)]
    return max((exponent.magnitude for exponent in exponents), default=1)


def _by_roots(number: Scalar) -> Signs:
    """A polynomial in one symbol changes sign only at its roots of odd multiplicity."""
    if len(number.free_symbols) != 1 or not number.is_polynomial():
        return ANY
    (symbol,) = number.free_symbols
    polynomial = sympy.Poly(number, symbol)
    if not (polynomial.domain.is_ZZ or polynomial.domain.is_QQ):
        return ANY
    found = POSITIVE if polynomial.LC() > 0 else frozenset({-1})
    for factor, times in polynomial.sqf_list()[1]:
        if factor.count_roots(0 if symbol.is_nonnegative else None):
            found = ANY if times % 2 else found | ZERO
    return found
