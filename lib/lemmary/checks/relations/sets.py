"""Sets as a page writes them."""

from collections.abc import Sequence
from functools import partial

import sympy

from lemmary.checks.relations import algebra, arithmetic, limits
from lemmary.checks.relations.comparison import contains, distinct, every, holds
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.values import FiniteSet, Interval, Region, Value, show

DOTS = object()


def integers(first: int, last: int, step: int = 1) -> list[Value]:
    if (last - first) // step >= limits.TERMS:
        raise Undecided(f"It has more than {limits.TERMS:,} terms.")
    return list(map(sympy.Integer, range(first, last + (1 if step > 0 else -1), step)))


def listed(members: Sequence[Value]) -> FiniteSet:
    """The set of a list, in which dots continue an arithmetic progression of integers."""
    if not any(member is DOTS for member in members):
        return FiniteSet(frozenset(members))
    at = next(index for index, member in enumerate(members) if member is DOTS)
    if at == 0 or at == len(members) - 1 or any(member is DOTS for member in members[at + 1 :]):
        raise Undecided("The dots need a term on each side.")
    before, after = (
        [arithmetic.integer(m) for m in part] for part in (members[:at], members[at + 1 :])
    )
    step = before[1] - before[0] if len(before) > 1 else 1
    # Only 1, 2, …, n is beyond doubt with two terms: 2, 4, …, 64 may double.
    doubles = len(before) == 2 and step != 1 and len(after) == 1 and _is_geometric(*before, *after)
    if step and not doubles:
        found = integers(before[0], after[-1], step)
        if found[: len(before)] == before and found[-len(after) :] == after:
            return FiniteSet(frozenset(found))
        if step == 1 and len(after) == 1 and found == before[: len(found)] and found:
            return FiniteSet(frozenset(found))
    raise Undecided("The dots do not stand for one arithmetic progression.")


def _is_geometric(first: int, second: int, last: int) -> bool:
    if not first or second % first or abs(second) <= abs(first):
        return False
    term = second
    while abs(term) < abs(last):
        term *= second // first
    return term == last


def interval(low: Value, high: Value, ends: str) -> Interval:
    low, high = (v if arithmetic.is_infinite(v) else arithmetic.scalar(v) for v in (low, high))
    return Interval(low, high, ends)


def is_set(value: Value) -> bool:
    return isinstance(value, FiniteSet | Interval | Region)


def number_set(name: str) -> Region:
    return Region(name, partial(_is_number_of, name[-2]))


def _is_number_of(letter: str, value: Value) -> bool:
    number = arithmetic.scalar(value)
    if letter == "R":
        return True
    if letter == "N":
        if number.is_zero is not False and not holds(number, r"\ne", sympy.S.Zero):
            raise Undecided("Authors differ on whether 0 is in \\mathbb N.")
        return holds(number, ">", sympy.S.Zero) and _is_number_of("Z", number)
    if letter == "Z":
        return holds(number, "=", arithmetic.floor(number))
    if number.is_rational:
        return True
    # sympy takes perfect powers out of a root, so what it leaves is irrational.
    rest = number.as_coeff_Add()[1].as_coeff_Mul()[1]
    if rest.is_Pow and rest.base.is_Integer and rest.exp.is_Rational and rest.is_rational is False:
        return False
    raise Undecided(f"It is not known whether {show(number)} is rational.")


def power(base: Value, dimensions: Sequence[int]) -> Region:
    """The vectors of one length, or the matrices of one shape, with entries in a set."""

    def has(value: Value) -> bool:
        if len(dimensions) == 2:
            fits, entries = (
                algebra.matrix(value).shape == tuple(dimensions),
                algebra.matrix(value).entries(),
            )
        else:
            entries = list(value) if isinstance(value, tuple) else algebra.vector(value)
            fits = len(entries) == dimensions[0]
        return fits and every(partial(contains, base, entry) for entry in entries)

    exponent = r"\times ".join(show(sympy.Integer(count)) for count in dimensions)
    return Region(f"{{{show(base)}}}^{{{exponent}}}", has)


def product(first: Value, second: Value) -> FiniteSet:
    a, b = distinct(first), distinct(second)
    if len(a) * len(b) > limits.TERMS or any(isinstance(x, tuple) for x in a):
        raise Undecided("A product of sets is too large, or has more than two factors.")
    return FiniteSet(frozenset((x, y) for x in a for y in b))


def combine(operator: str, first: Value, second: Value) -> Value:
    if not is_set(first) or not is_set(second):
        raise Undecided(f"{operator} needs two sets.")
    if operator == r"\cap" and isinstance(second, FiniteSet):
        first, second = second, first
    if isinstance(first, FiniteSet) and operator != r"\cup":
        keep = operator == r"\cap"
        return FiniteSet(frozenset(m for m in first.members if contains(second, m) == keep))
    if isinstance(first, FiniteSet) and isinstance(second, FiniteSet):
        return FiniteSet(first.members | second.members)

    def has(value: Value) -> bool:
        if operator == r"\cup":
            return contains(first, value) or contains(second, value)
        return contains(first, value) and contains(second, value) == (operator == r"\cap")

    return Region(f"({show(first)}{operator} {show(second)})", has)
