"""The built-in functions, by their TeX."""

import math
from collections.abc import Callable
from functools import reduce

import sympy

from lemmary.checks.relations import algebra, arithmetic, limits
from lemmary.checks.relations.arithmetic import integer, scalar
from lemmary.checks.relations.comparison import distinct, finite
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.values import FiniteSet, Scalar, Value, ordered


def apply(function: str, arguments: list[Value]) -> Value:
    rule, counts = _RULES[function]
    if counts and len(arguments) not in counts:
        raise Undecided(f"{function} does not take {len(arguments)} arguments.")
    return rule(*arguments)


def _of_numbers(rule: Callable[..., Scalar]) -> Callable[..., Scalar]:
    return lambda *arguments: rule(*map(scalar, arguments))


def _extreme(choose: Callable[[Scalar, Scalar], Scalar]) -> Callable[..., Scalar]:
    def rule(*arguments: Value) -> Scalar:
        numbers = ordered(finite(arguments[0]).members) if len(arguments) == 1 else arguments
        if not numbers:
            raise Undecided("It takes an extreme of an empty set.")
        return reduce(choose, map(scalar, numbers))

    return rule


def _bars(value: Value) -> Scalar:
    return _count(value) if isinstance(value, FiniteSet) else arithmetic.absolute(scalar(value))


def _count(value: Value) -> Scalar:
    return sympy.Integer(len(distinct(value)))


def _diagonal(*arguments: Value) -> Value:
    entries = algebra.vector(arguments[0]) if len(arguments) == 1 else list(map(scalar, arguments))
    return algebra.diagonal(entries)


def _common(rule: Callable[[int, int], int]) -> Callable[..., Scalar]:
    def combined(first: Value, second: Value) -> Scalar:
        return arithmetic.bounded(sympy.Integer(rule(integer(first), integer(second))))

    return lambda *arguments: reduce(combined, arguments)


_ONE, _TWO, _MANY = (1,), (2,), range(2, limits.TOKENS)
_RULES: dict[str, tuple[Callable[..., Value], range | tuple[int, ...]]] = {
    r"\exp": (_of_numbers(arithmetic.exp), _ONE),
    r"\log": (_of_numbers(arithmetic.log), (1, 2)),
    r"\sqrt": (_of_numbers(arithmetic.root), (1, 2)),
    r"\sin": (_of_numbers(sympy.sin), _ONE),
    r"\cos": (_of_numbers(sympy.cos), _ONE),
    r"\lfloor": (_of_numbers(arithmetic.floor), _ONE),
    r"\lceil": (_of_numbers(lambda number: -arithmetic.floor(-number)), _ONE),
    r"\binom": (_of_numbers(arithmetic.binomial), _TWO),
    r"\gcd": (_common(math.gcd), _MANY),
    r"\lcm": (_common(math.lcm), _MANY),
    r"\max": (_extreme(arithmetic.maximum), ()),
    r"\sup": (_extreme(arithmetic.maximum), ()),
    r"\min": (_extreme(arithmetic.minimum), ()),
    r"\inf": (_extreme(arithmetic.minimum), ()),
    "|": (_bars, _ONE),
    r"\#": (_count, _ONE),
    r"\det": (algebra.determinant, _ONE),
    r"\tr": (algebra.trace, _ONE),
    r"\diag": (_diagonal, ()),
    r"\langle": (algebra.inner, _TWO),
}
