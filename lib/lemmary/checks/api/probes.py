"""A probe watches one comparison or call: its operands, and whether it says anything."""

import ast
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any

from lemmary.checks.api.errors import Unsound
from lemmary.checks.api.ledger import Ledger
from lemmary.checks.api.values import PLAIN, has_nan, is_a, is_boolean, show

QUANTIFIERS = frozenset({"all", "any"})
TOLERANT = frozenset({"allclose", "isclose"})
NUMPY_ATOL = 1e-8


def truth(value: Any) -> bool:
    if value is True or value is False:
        return value
    if is_boolean(value):
        return bool(value)
    if is_a(value, "numpy", "ndarray"):
        advice = "Reduce an array with `.all()`."
    elif is_a(value, "sympy", "Basic") or value is None:
        advice = "Nothing was decided: use `identity` or `prove` for symbols."
    elif is_a(value, "z3", "AstRef"):
        advice = "Give a z3 formula to `prove`."
    else:
        advice = "Write out the comparison that you mean."
    seen = f"{show(value)} ({type(value).__name__})"
    raise Unsound("non-boolean-assert", f"The assert saw {seen}, which is not a boolean. {advice}")


class Probe:
    def __init__(self, ledger: Ledger, node: ast.expr, operands: list[ast.expr]) -> None:
        self.ledger = ledger
        self.node = node
        self.operands = operands
        self.values: list[Any] = []
        self.vacuous = ""
        """Why the last call said nothing."""
        self.informative = False
        """Whether any call said something. One empty case among full ones is no fault."""

    def first(self, value: Any) -> Any:
        self.values = []
        return self.next(value)

    def next(self, value: Any) -> Any:
        self.values.append(value)
        return value if type(value) in PLAIN else self.ledger.operand(value)

    def compared(self, result: Any) -> Any:
        """Refuse an answer that Python gives although the comparison was not decided."""
        if PLAIN.issuperset(map(type, self.values)):
            return result
        assert isinstance(self.node, ast.Compare)
        for operator, (left, right) in zip(self.node.ops, pairwise(self.values), strict=False):
            if isinstance(operator, ast.Is | ast.IsNot):
                continue
            if has_nan(left) or has_nan(right):
                reason = "A comparison with NaN decides nothing."
            elif isinstance(operator, ast.Eq | ast.NotEq) and _differ_in_form_only(left, right):
                reason = "sympy's == compares form and not value: use `identity`."
            else:
                continue
            raise Unsound("undecided", f"{show(left)} was compared with {show(right)}. {reason}")
        return result

    def call(self, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
        """Call a quantifier or a comparison of arrays, and note if it had anything to test."""
        if function in (all, any) and len(args) == 1:
            self.vacuous = "it ranged over nothing"
            return function(self._elements(args[0]))
        result = function(*args, **keywords)
        if not self.informative:
            self.vacuous = _vacuity(function, args, keywords)
            self.informative = not self.vacuous
        return result

    def _elements(self, elements: Iterable[Any]) -> Iterator[bool]:
        for element in elements:
            self.informative = True
            yield truth(element)


def _differ_in_form_only(left: Any, right: Any) -> bool:
    """Whether sympy calls two expressions unequal without knowing that their values differ."""
    for kind, is_zero in ("Expr", "is_zero"), ("MatrixBase", "is_zero_matrix"):
        sides = [is_a(side, "sympy", kind) for side in (left, right)]
        if any(sides) and (left == right) is False:
            try:
                return getattr(left - right, is_zero) is not False
            except (TypeError, ValueError):  # Values of different kinds or shapes do differ.
                continue
    return False


def _vacuity(function: Callable[..., Any], args: tuple[Any, ...], keywords: dict[str, Any]) -> str:
    operands: tuple[Any, ...] = (getattr(function, "__self__", None), *args[:2])
    for operand in operands:
        sized = isinstance(operand, list | tuple)
        if (sized and not operand) or (is_a(operand, "numpy", "ndarray") and not operand.size):
            # An expected value that is written as empty is a claim about the other one.
            claims_emptiness = getattr(function, "__name__", "").endswith("equal")
            return "" if claims_emptiness else "it ranged over nothing"
    numpy = sys.modules.get("numpy")
    default_tolerance = len(args) in (2, 3) and "atol" not in keywords
    if numpy and function in (numpy.allclose, numpy.isclose) and default_tolerance:
        sizes = [numpy.abs(operand).max() for operand in args[:2]]
        if min(sizes) > 0 and max(sizes) <= NUMPY_ATOL:
            return f"both sides were within numpy's default atol={NUMPY_ATOL} of zero"
    return ""
