"""Probabilities and expectations under a finite law."""

from collections.abc import Callable

import sympy

from lemmary.checks.relations import algebra, comparison
from lemmary.checks.relations import vocabulary as tex
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.scope import Evaluate, Scope
from lemmary.checks.relations.tree import Name, Node
from lemmary.checks.relations.values import Law, Value


def mean(
    scope: Scope,
    head: Name,
    law: Law,
    arguments: tuple[Node, ...],
    given: tuple[Node, ...],
    evaluate: Evaluate,
) -> Value:
    is_event = arguments[0].kind == "all"
    if head.base not in (tex.PROBABILITIES if is_event else tex.EXPECTATIONS) or arguments[1:]:
        raise Undecided("A law gives the probability of a relation, or the expectation of a term.")
    applies = _conditioning(scope, law, given, evaluate)
    result = mass = sympy.S.Zero
    for probability, values in law.outcomes:
        with scope.binding(dict(values)):
            if probability != 0 and applies():
                value = evaluate(scope, arguments[0])
                value = sympy.Integer(value) if is_event else value
                result = algebra.add(result, algebra.multiply(probability, value))
                mass += probability
    return algebra.divide(result, mass)


def _conditioning(
    scope: Scope, law: Law, given: tuple[Node, ...], evaluate: Evaluate
) -> Callable[[], bool]:
    """Which outcomes count: those of an event, or those where names keep their values."""
    if given and given[0].kind == "all":
        return lambda: bool(evaluate(scope, given[0]))
    random = {name for _, values in law.outcomes for name, _ in values}
    if any(
        part.kind != "name" or random.isdisjoint({part.parts[0].key, part.parts[0].base})
        for part in given
    ):
        raise Undecided("A law is conditioned on a relation, or on names that its outcomes give.")
    present = tuple(evaluate(scope, part) for part in given)
    return lambda: comparison.equal(tuple(evaluate(scope, part) for part in given), present)
