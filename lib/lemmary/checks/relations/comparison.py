"""Whether a relation holds between two values: true or false for every value of their symbols."""

from collections.abc import Callable, Iterable
from functools import partial

import sympy

from lemmary.checks.relations import algebra, arithmetic, limits
from lemmary.checks.relations import vocabulary as tex
from lemmary.checks.relations.arithmetic import is_infinite, scalar
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.signs import possible_signs
from lemmary.checks.relations.values import (
    FiniteSet,
    Interval,
    Matrix,
    Region,
    Value,
    form,
    is_plain,
    is_scalar,
    ordered,
    show,
)

ORDERS = {"=": {0}, "<": {-1}, r"\le": {-1, 0}, ">": {1}, r"\ge": {0, 1}}
"""The signs of left minus right for which each relation holds."""
MIRRORS = {
    r"\ni": r"\in",
    r"\supset": r"\subset",
    r"\supseteq": r"\subseteq",
    r"\supsetneq": r"\subsetneq",
    r"\prec": r"\succ",
    r"\preceq": r"\succeq",
}


def affirmed(sign: str) -> tuple[str, bool]:
    """The sign without its negation, and whether it had none."""
    plain = tex.NEGATIONS.get(sign, sign.removeprefix(r"\not"))
    return plain, plain == sign


def holds(left: Value, sign: str, right: Value) -> bool:
    sign, positive = affirmed(sign)
    if sign in MIRRORS:
        left, sign, right = right, MIRRORS[sign], left
    if sign not in _RULES:
        raise Undecided(f"confirm does not decide {sign}.")
    return _RULES[sign](left, right) == positive


def every(tests: Iterable[Callable[[], bool]]) -> bool:
    """False as soon as one test is, even if another is undecided."""
    doubt = None
    for test in tests:
        try:
            if not test():
                return False
        except Undecided as error:
            doubt = error
    if doubt:
        raise doubt
    return True


def _infinitude(value: Value) -> int:
    if is_infinite(value):
        return 1 if value > 0 else -1
    scalar(value)
    return 0


def _order(sign: str, left: Value, right: Value) -> bool:
    if is_infinite(left) or is_infinite(right):
        a, b = map(_infinitude, (left, right))
        signs = frozenset({(a > b) - (a < b)})
    else:
        signs = possible_signs(scalar(left) - scalar(right))
    if signs <= ORDERS[sign] or signs.isdisjoint(ORDERS[sign]):
        return signs <= ORDERS[sign]
    raise Undecided(f"{show(left)} {sign} {show(right)} could be neither proved nor refuted.")


def equal(left: Value, right: Value) -> bool:
    if is_scalar(left) and is_scalar(right):
        return _order("=", left, right)
    if isinstance(left, str) and isinstance(right, str):
        return left == right
    if isinstance(left, FiniteSet | Interval) and isinstance(right, FiniteSet | Interval):
        return every([partial(_subset, left, right), partial(_subset, right, left)])
    if isinstance(left, tuple) and isinstance(right, tuple) and len(left) == len(right):
        return every(partial(equal, a, b) for a, b in zip(left, right, strict=True))
    if not all(algebra.is_array(v) or is_scalar(v) for v in (left, right)):
        raise Undecided(f"{show(left)} and {show(right)} cannot be compared.")
    a, b = algebra.matrix(left), algebra.matrix(right)
    if left is sympy.S.Zero or right is sympy.S.Zero:
        return every(partial(equal, x, sympy.S.Zero) for x in a.entries() + b.entries())
    # A tuple is written in a row and stands for a column, so it matches both.
    either_way = 1 in a.shape and not (isinstance(left, Matrix) and isinstance(right, Matrix))
    if a.shape != b.shape and not (either_way and a.shape == b.shape[::-1]):
        raise algebra.mismatch(left, right)
    return every(partial(equal, x, y) for x, y in zip(a.entries(), b.entries(), strict=True))


def contains(collection: Value, member: Value) -> bool:
    if isinstance(collection, Region):
        return collection.contains(member)
    if isinstance(collection, Interval):
        low = partial(_order, "<" if collection.ends[0] == "(" else r"\le", collection.low, member)
        high = partial(
            _order, "<" if collection.ends[1] == ")" else r"\le", member, collection.high
        )
        return every([low, high])
    members = finite(collection).members
    if member in members and (is_plain(member) or is_scalar(member)):
        return True
    if is_plain(member) and collection.is_plain and collection.forms <= {form(member)}:
        return False
    if len(members) > limits.TERMS**0.5:
        raise Undecided("A set of irrational numbers, symbols or mixed members is too large.")
    return not every(partial(holds, member, r"\ne", other) for other in ordered(members))


def finite(value: Value) -> FiniteSet:
    if not isinstance(value, FiniteSet):
        raise Undecided(f"A finite set is needed, and {show(value)} is not one.")
    return value


def distinct(value: Value) -> list[Value]:
    """The members of a finite set, each once."""
    members = ordered(finite(value).members)
    if value.is_plain:
        return members
    found: list[Value] = []
    for member in members:
        if not contains(FiniteSet(frozenset(found)), member):
            found.append(member)
    return found


def _subset(left: Value, right: Value) -> bool:
    if not isinstance(left, Interval):
        return every(partial(contains, right, member) for member in ordered(finite(left).members))
    if not _order("<", left.low, left.high):
        raise Undecided(f"The interval {show(left)} has at most one point.")
    if isinstance(right, FiniteSet):
        return False
    if not isinstance(right, Interval):
        raise Undecided(f"{show(left)} and {show(right)} cannot be compared.")
    low = "<" if (left.ends[0], right.ends[0]) == ("[", "(") else r"\le"
    high = "<" if (left.ends[1], right.ends[1]) == ("]", ")") else r"\le"
    return every(
        [partial(_order, low, right.low, left.low), partial(_order, high, left.high, right.high)]
    )


def _proper_subset(left: Value, right: Value) -> bool:
    return _subset(left, right) and (
        not _subset(right, left) if not isinstance(right, Region) else _is_infinite_set(right)
    )


def _is_infinite_set(region: Region) -> bool:
    if region.tex not in tex.NUMBER_SETS:
        raise Undecided(f"It is not known whether {region.tex} has further members.")
    return True


def _subset_of_either_kind(left: Value, right: Value) -> bool:
    if (answer := _subset(left, right)) != _proper_subset(left, right):
        raise Undecided("\\subset between equal sets has two readings: write \\subseteq.")
    return answer


def _divides(left: Value, right: Value) -> bool:
    divisor, multiple = arithmetic.integer(left), arithmetic.integer(right)
    return multiple % divisor == 0 if divisor else multiple == 0


def _dominates(strictly: bool, left: Value, right: Value) -> bool:
    if not algebra.is_array(left) and not algebra.is_array(right):
        return _order(">" if strictly else r"\ge", left, right)
    return algebra.is_definite(algebra.add(left, algebra.negative(right)), strictly)


def rounds_to(value: Value, numeral: Value, decimals: int) -> bool:
    error = arithmetic.absolute(scalar(value) - numeral) * 10**decimals
    if _order(r"\le", error, sympy.S.Half):
        return True
    if _order("<", error, sympy.S.One):
        raise Undecided("Its last decimal is not the nearest one.")
    return False


_RULES: dict[str, Callable[[Value, Value], bool]] = {
    **{sign: partial(_order, sign) for sign in ORDERS},
    "=": equal,
    r"\in": lambda member, collection: contains(collection, member),
    r"\mid": _divides,
    r"\subseteq": _subset,
    r"\subsetneq": _proper_subset,
    r"\subset": _subset_of_either_kind,
    r"\succ": partial(_dominates, True),
    r"\succeq": partial(_dominates, False),
}
