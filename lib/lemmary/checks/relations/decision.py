"""One claim, decided with one set of values."""

import itertools
import random
from typing import Any, NamedTuple

import sympy
from sympy.core.assumptions import check_assumptions

from lemmary.checks.relations import algebra, comparison
from lemmary.checks.relations.claims import Claim
from lemmary.checks.relations.ellipses import spread
from lemmary.checks.relations.enclosures import enclosed_sign, estimate
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.evaluation import compare, evaluate, sides
from lemmary.checks.relations.loops import assignments
from lemmary.checks.relations.scope import Scope
from lemmary.checks.relations.tree import Node
from lemmary.checks.relations.values import Value, is_scalar, show, symbols

_PROBES = [
    sympy.Rational(text)
    for text in [
        "1",
        "2",
        "0",
        "-1",
        "1/2",
        "3",
        "-2",
        "-1/2",
        "10",
        "1/10",
        "-10",
        "1000",
        "1/1000",
    ]
]


class Decision(NamedTuple):
    holds: bool
    sides: tuple[Value, Value]
    at: tuple[tuple[str, Value], ...] = ()
    """The values of bound variables and symbols at which the sides were taken."""
    instance: bool = False
    """It is one instance of a claim that has a condition."""
    sometimes: bool = False
    """It fails for some values of the check's symbols, and perhaps not for all."""

    def explanation(self) -> str:
        lines = [
            f"  {n}: {_with_decimals(v)}"
            for n, v in zip(("left", "right"), self.sides, strict=True)
        ]
        if self.at:
            lines.append("  at " + ", ".join(f"{name} = {show(value)}" for name, value in self.at))
        return "\n".join(lines)


class Vacuous(Undecided):
    """The condition of a claim does not hold, so these values say nothing of it."""


def decide(claim: Claim, scope: Scope) -> Decision:
    if claim.relation is None:
        raise Undecided(claim.reason)
    if not claim.conditional:
        return _instance(claim.relation, scope)
    doubt = Undecided("Its condition cannot be read.")
    if claim.quantifier:
        try:
            return _for_all(claim, claim.relation, scope)
        except Undecided as error:
            doubt = error
    try:
        applies = claim.condition and evaluate(scope, claim.condition)
    except Undecided:
        if not claim.quantifier:
            raise
        applies = None
    if applies is None:
        raise doubt
    if not applies:
        raise Vacuous("Its condition does not hold with these values.")
    return _instance(claim.relation, scope)._replace(instance=True)


def _for_all(claim: Claim, relation: Node, scope: Scope) -> Decision:
    decision = None
    for variables in assignments(scope, claim.quantifier, evaluate, generic=True):
        with scope.binding(variables):
            decision = _instance(relation, scope)
        if not decision.holds:
            # "For n > 0" may mean whole numbers only, so a real number refutes nothing.
            if symbols(tuple(variables.values())) and any(
                s.kind == "above" for s in claim.quantifier
            ):
                raise Undecided("It could not be proved for all real values.")
            return decision._replace(at=(*variables.items(), *decision.at))
    if decision is None:
        raise Undecided("It is claimed for the members of an empty set.")
    return decision


def _instance(relation: Node, scope: Scope) -> Decision:
    lefts, sign, right, modulus = relation.parts
    for left in spread(scope, lefts, evaluate):
        values = sides(scope, left, sign, right, modulus)
        try:
            if not compare(left, sign, right, values):
                return Decision(False, values)
        except Undecided:
            if (point := _counterexample(sign, *values)) is None:
                raise
            at = tuple((symbol.name, value) for symbol, value in point.items())
            mine = any(not isinstance(symbol, sympy.Dummy) for symbol in point)
            return Decision(False, values, at, sometimes=mine)
    return Decision(True, values)


def _counterexample(sign: str, left: Value, right: Value) -> dict[Any, Value] | None:
    """Values of the symbols at which the relation certainly fails."""
    unknowns = sorted(symbols((left, right)), key=sympy.default_sort_key)
    plain, positive = comparison.affirmed(sign)
    if not unknowns or plain not in comparison.ORDERS:
        return None
    try:
        difference = algebra.matrix(algebra.add(left, algebra.negative(right))).entries()
    except Undecided:
        return None
    if len(difference) > 1 and sign != "=":
        return None
    allowed = [[p for p in _PROBES if check_assumptions(p, unknown)] for unknown in unknowns]
    if not all(allowed):
        return None
    choose = random.Random(0).choice
    scattered = (tuple(map(choose, allowed)) for _ in range(40))
    for values in (*itertools.islice(itertools.product(*allowed), len(_PROBES)), *scattered):
        point = dict(zip(unknowns, values, strict=True))
        for entry in difference:
            found = enclosed_sign(entry, 96, point)
            if found is not None and (found in comparison.ORDERS[plain]) != positive:
                return point
    return None


def _with_decimals(value: Value) -> str:
    if is_scalar(value) and not value.is_Integer and not value.free_symbols:
        try:
            return f"{show(value)} ≈ {sympy.Float(estimate(value, 96), 8)}"
        except Undecided:
            pass
    return show(value)
