"""The value of a name: given as it is written, a member of a family, or built in."""

from collections.abc import Callable

import sympy

from lemmary.checks.relations import algebra, arithmetic, sets
from lemmary.checks.relations import vocabulary as tex
from lemmary.checks.relations.comparison import equal
from lemmary.checks.relations.errors import ConfirmError, Missing, Undecided
from lemmary.checks.relations.scope import Evaluate, Scope
from lemmary.checks.relations.tree import Name, Node
from lemmary.checks.relations.values import Function, Matrix, Value, show, subscript_key


def resolve(scope: Scope, name: Name, evaluate: Evaluate) -> Value:
    if scope.is_given(name):
        value = scope.get(name.key)
        if name.indices and name.key not in scope.variables:
            agree(scope, name.key, value, lambda: _indexed(scope, name, evaluate))
        return value
    if name.indices:
        return _indexed(scope, name, evaluate)
    if name.key in scope.constants:
        return scope.constants[name.key]
    if name.key in tex.NUMBER_SETS:
        return sets.number_set(name.key)
    raise Missing(f"The check gives no value to {name.key}.")


def agree(scope: Scope, name: str, value: Value, otherwise: Callable[[], Value]) -> None:
    """Refuse a value given to `V_t` or `f(2)` that differs from what `V` or `f` gives there."""
    reads = dict(scope.reads)
    try:
        other = otherwise()
        differs = other != value and not equal(other, value)
    except Undecided:
        differs = False
    scope.reads = reads
    if differs:
        raise ConfirmError(f"{name} takes two values: {show(value)} and {show(other)}.")


def _indexed(scope: Scope, name: Name, evaluate: Evaluate) -> Value:
    missing = Missing(f"The check gives no value to {name.key}.")
    try:
        indices = [evaluate(scope, index) for index in name.indices]
    except Missing:
        if scope.has(name.base):
            raise
        raise missing from None
    if name.base == "I" and len(indices) == 1:
        return algebra.identity(arithmetic.integer(indices[0]))
    apart = _side_by_side(name)
    member = subscript_key(name.base, indices)
    given = member != name.key and not apart and name.base not in scope.variables
    if member in scope.variables or (given and scope.has(member)):
        value = scope.get(member)
        if member not in scope.variables:
            agree(scope, member, value, lambda: scope.member(scope.get(name.base), indices))
        return value
    if not scope.has(name.base):
        raise missing if apart else Missing(f"The check gives no value to {member}.")
    family = scope.get(name.base)
    if apart:
        if not _takes_two(family):
            raise Undecided(f"The subscript of {name.key} may be a product or two indices.")
        indices = [evaluate(scope, index) for index in apart]
    elif isinstance(family, Matrix) and min(family.shape) > 1 and len(indices) == 1:
        if not 11 <= (digits := arithmetic.integer(indices[0])) <= 99 or member != name.key:
            raise Undecided(f"{name.key} may be a row or a column of {name.base}.")
        indices = list(map(sympy.Integer, divmod(digits, 10)))
    return scope.member(family, indices)


def _side_by_side(name: Name) -> list[Node]:
    """The two indices of `A_{ij}`."""
    if len(name.indices) == 1 and name.indices[0].kind == "product":
        factors = name.indices[0].parts[0]
        if all(not operator and factor.kind == "name" for operator, factor in factors):
            return [factor for _, factor in factors]
    return []


def _takes_two(family: Value) -> bool:
    if isinstance(family, Function):
        # A family of numbers with one index refuses the second.
        return True
    return isinstance(family, tuple | Matrix) and min(algebra.matrix(family).shape) > 1
