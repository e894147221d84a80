"""Identities, by sympy. One is true when it reduces to zero, and false when a point shows it."""

from collections.abc import Iterator
from random import Random
from typing import Any

from lemmary.checks.api.errors import Falsified, Unsound, misuse
from lemmary.checks.api.ledger import current
from lemmary.checks.api.values import has_float, show, show_all

CANDIDATES = ("2", "3", "5", "4", "1", "0", "-1", "-2", "-3", "1/2", "7/3", "-2/5")
POINTS = 12


def identity(left: Any, right: Any) -> None:
    """Assert that two expressions, or two matrices, are equal for all values of their symbols."""
    ledger = current()
    with ledger.watching():
        ledger.check("identity")
        sides = _entries(left), _entries(right)
        if sides[0].shape != sides[1].shape:
            raise misuse(f"The two sides have the shapes {sides[0].shape} and {sides[1].shape}.")
        for pair in zip(*sides, strict=True):
            _decide(*pair)
    ledger.held(exact=True, symbolic=any(side.free_symbols for side in sides))


def _entries(side: Any) -> Any:
    import sympy

    if isinstance(side, sympy.MatrixExpr):
        side = side.as_explicit()
    if not isinstance(side, sympy.MatrixBase):
        scalar = None if isinstance(side, str) else sympy.sympify(side)
        if not isinstance(scalar, sympy.Expr):
            raise misuse(f"`identity` takes expressions or sympy matrices, and got {show(side)}.")
        side = sympy.Matrix([scalar])
    if not len(side):
        raise Unsound("vacuous-assert", "`identity` got a matrix with no entries.")
    if has_float(side):
        raise Unsound("inexact-identity", f"{show(side[:])} holds a float. Use sympy's Rational.")
    if side.has(sympy.nan, sympy.zoo):
        raise Unsound("undecided", f"{show(side[:])} is undefined.")
    return side


def _decide(left: Any, right: Any) -> None:
    import sympy

    difference = (left - right).doit()
    if sympy.expand(difference) == 0:
        return
    rational = difference.free_symbols and difference.is_rational_function()
    if rational and sympy.expand(sympy.numer(sympy.together(difference))) == 0:
        return
    sides = f"\n  left = {show(left)}\n  right = {show(right)}"
    for point in _points(difference):
        if _is_nonzero(difference.subs(point).doit()):
            where = f"\n  at {show_all({str(s): v for s, v in point.items()})}" if point else ""
            raise Falsified("false-identity", f"The two sides differ.{sides}{where}")
    if sympy.simplify(difference) != 0:
        raise Unsound("undecided", f"sympy can neither prove nor refute this identity.{sides}")


def _points(expression: Any) -> Iterator[dict[Any, Any]]:
    """Values for the symbols that meet their assumptions."""
    import sympy

    symbols = sorted(expression.free_symbols & expression.atoms(sympy.Symbol), key=str)
    numbers = list(map(sympy.Rational, CANDIDATES))
    allowed = {s: [n for n in numbers if sympy.check_assumptions(n, s)] for s in symbols}
    choose = Random(0).choice
    for _ in range(POINTS if symbols else 1):
        yield {symbol: choose(values) for symbol, values in allowed.items() if values}


def _is_nonzero(value: Any) -> bool:
    from sympy import PrecisionExhausted

    try:
        number = value.evalf(30, strict=True) if value.is_number else None
    except PrecisionExhausted:  # It cannot be told from zero.
        return False
    return number is not None and number.is_finite is True and number.is_zero is False
