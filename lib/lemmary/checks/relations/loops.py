"""The values that the variables of a sum, a set or a quantifier run through."""

from collections.abc import Iterator

import sympy

from lemmary.checks.relations import arithmetic, limits, sets
from lemmary.checks.relations.arithmetic import floor, integer, scalar
from lemmary.checks.relations.comparison import distinct
from lemmary.checks.relations.errors import Missing, Undecided
from lemmary.checks.relations.keys import index_key
from lemmary.checks.relations.scope import Evaluate, Scope
from lemmary.checks.relations.tree import Stage, node
from lemmary.checks.relations.values import Interval, Region, Value


def assignments(
    scope: Scope, stages: tuple[Stage, ...], evaluate: Evaluate, generic: bool = False
) -> list[dict[str, Value]]:
    """With `generic`, a symbol stands for all the members of an infinite range."""
    found: list[dict[str, Value]] = [{}]
    for stage in stages:
        extended = []
        for bound in found:
            with scope.binding(bound):
                extended += [bound | more for more in _stage(scope, stage, evaluate, generic)]
            if len(extended) > limits.TERMS:
                raise Undecided(f"It has more than {limits.TERMS:,} terms.")
        found = extended
    return found


def _stage(
    scope: Scope, stage: Stage, evaluate: Evaluate, generic: bool
) -> Iterator[dict[str, Value]]:
    has_range = scope.has(index_key(stage.variable))
    if stage.kind == "filter":
        if evaluate(scope, stage.parts[0]):
            yield {}
    elif stage.kind == "unless given" and (scope.has(stage.variable) or not has_range):
        yield {}
    else:
        for value in _range(scope, stage, evaluate, generic):
            yield {stage.variable: scope.spend(value)}


def _range(scope: Scope, stage: Stage, evaluate: Evaluate, generic: bool) -> list[Value]:
    if stage.kind == "members":
        members = evaluate(scope, node("as set", stage.parts[0]))
        return _generic(stage, members) if generic and _is_line(members) else distinct(members)
    if stage.kind == "from to":
        first, last = (integer(evaluate(scope, part)) for part in stage.parts)
        if last < first - 1:
            raise Undecided("Authors differ on a sum whose limits are reversed.")
        return sets.integers(first, last)
    if scope.has(key := index_key(stage.variable)):
        indices = scope.get(key)
        return list(indices) if isinstance(indices, tuple) else distinct(indices)
    if stage.kind == "between":
        low, high = (scalar(evaluate(scope, part)) for part in stage.parts)
        return sets.integers(integer(-floor(-low)), integer(floor(high)))
    if stage.kind == "divisors":
        if (number := arithmetic.modulus(evaluate(scope, stage.parts[0]))) > 2**48:
            raise Undecided("A number is too large to be factored.")
        return list(map(sympy.Integer, sympy.divisors(number)))
    if stage.kind == "above" and generic:
        # The filter that follows holds for both, or drops the bound itself.
        bound = scalar(evaluate(scope, stage.parts[0]))
        return [bound, bound + sympy.Dummy(stage.variable, positive=True)]
    raise Missing(f'The range of {stage.variable} is not displayed: give it as r"{key}".')


def _is_line(members: Value) -> bool:
    if isinstance(members, Interval):
        return members.high is sympy.oo and not arithmetic.is_infinite(members.low)
    return isinstance(members, Region) and members.tex in (r"\mathbb{R}", r"\mathbb{Z}")


def _generic(stage: Stage, members: Interval | Region) -> list[Value]:
    if isinstance(members, Region):
        kind = "real" if members.tex == r"\mathbb{R}" else "integer"
        return [sympy.Dummy(stage.variable, **{kind: True})]
    kind = "positive" if members.ends[0] == "(" else "nonnegative"
    return [members.low + sympy.Dummy(stage.variable, **{kind: True})]
