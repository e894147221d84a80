"""The value of a tree. There is one rule for each kind of node."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from typing import TypeVar

import sympy

from lemmary.checks.relations import algebra, arithmetic, comparison, functions, limits, names, sets
from lemmary.checks.relations.arithmetic import integer, scalar
from lemmary.checks.relations.ellipses import spread
from lemmary.checks.relations.errors import Missing, Undecided
from lemmary.checks.relations.laws import mean
from lemmary.checks.relations.loops import assignments
from lemmary.checks.relations.residues import residue
from lemmary.checks.relations.scope import Scope
from lemmary.checks.relations.tree import Name, Node, Stage
from lemmary.checks.relations.values import (
    FiniteSet,
    Function,
    Law,
    Matrix,
    Region,
    Unusable,
    Value,
    show,
)

Rule = TypeVar("Rule", bound=Callable[..., Value])
_RULES: dict[str, Callable[..., Value]] = {}


def evaluate(scope: Scope, tree: Node) -> Value:
    return scope.spend(_RULES[tree.kind](scope, *tree.parts))


def rule(kind: str) -> Callable[[Rule], Rule]:
    def register(function: Rule) -> Rule:
        _RULES[kind] = function
        return function

    return register


def _of_values(operation: Callable[..., Value]) -> Callable[..., Value]:
    return lambda scope, *parts: operation(
        *(evaluate(scope, part) if isinstance(part, Node) else part for part in parts)
    )


_RULES.update(
    {
        "infinity": lambda scope: sympy.oo,
        "name": partial(names.resolve, evaluate=evaluate),
        "group": evaluate,
        "negative": _of_values(algebra.negative),
        "fraction": _of_values(algebra.divide),
        "factorial": _of_values(arithmetic.factorial),
        "interval": _of_values(sets.interval),
        "norm": _of_values(algebra.norm),
        "p-norm": _of_values(algebra.p_norm),
        "weighted norm": _of_values(algebra.weighted_norm),
        "indicator": _of_values(lambda truth: sympy.Integer(truth)),
    }
)


@rule("refuse")
def _refuse(scope: Scope, reason: str) -> Value:
    raise Undecided(reason)


@rule("dots")
def _dots(scope: Scope) -> Value:
    raise Undecided("Dots are read only in a set of integers, or between a_1 and a_n.")


@rule("number")
def _number(scope: Scope, value: Fraction, decimals: int) -> Value:
    return sympy.Rational(value.numerator, value.denominator)


@rule("sum")
def _sum(scope: Scope, terms: tuple[tuple[str, Node], ...]) -> Value:
    result = sympy.S.Zero
    if all(sign == "+" for sign, _ in terms):
        terms = tuple(("+", term) for term in spread(scope, [t for _, t in terms], evaluate))
    for sign, term in terms:
        value = evaluate(scope, term)
        result = scope.spend(algebra.add(result, algebra.negative(value) if sign == "-" else value))
    return result


@rule("outside")
def _outside(scope: Scope, indices: tuple[str, ...], term: Node) -> Value:
    reason = "{} may or may not stand under the sum before it: add brackets."
    hidden = {i: Unusable(reason.format(i)) for i in indices if i not in scope.variables}
    with scope.binding(hidden):
        return evaluate(scope, term)


@rule("product")
def _product(scope: Scope, factors: tuple[tuple[str, Node], ...]) -> Value:
    result = evaluate(scope, factors[0][1])
    for operator, factor in factors[1:]:
        value = evaluate(scope, factor)
        if operator == r"\times" and sets.is_set(result):
            result = sets.product(result, value)
        else:
            operation = {"/": algebra.divide, r"\cdot": algebra.dot}.get(operator, algebra.multiply)
            result = scope.spend(operation(result, value))
    return result


@rule("power")
def _power(scope: Scope, base: Node, exponent: Node) -> Value:
    value = evaluate(scope, base)
    if not sets.is_set(value):
        return algebra.power(value, evaluate(scope, exponent))
    dimensions = [exponent]
    if exponent.kind == "product" and [op for op, _ in exponent.parts[0]] == ["", r"\times"]:
        dimensions = [factor for _, factor in exponent.parts[0]]
    return sets.power(value, [integer(evaluate(scope, count)) for count in dimensions])


@rule("transpose")
def _transpose(scope: Scope, base: Node) -> Value:
    value = evaluate(scope, base)
    # (1,2)^T is how a column is written in a line of text.
    return value if base.kind == "tuple" else algebra.matrix(value).transposed()


@rule("power or transpose")
def _power_or_transpose(scope: Scope, base: Node, exponent: Node) -> Value:
    value = evaluate(scope, base)
    if not algebra.is_array(value):
        return _power(scope, base, exponent)
    if scope.has("T") and len(set(algebra.matrix(value).shape)) == 1:
        raise Undecided("T has a value, so ^T may be a power: write ^\\top for a transpose.")
    return value if base.kind == "tuple" else algebra.matrix(value).transposed()


@rule("entry")
def _entry(scope: Scope, family: Node, *indices: Node) -> Value:
    return scope.member(evaluate(scope, family), [evaluate(scope, index) for index in indices])


@rule("tuple")
def _tuple(scope: Scope, parts: tuple[Node, ...]) -> tuple[Value, ...]:
    return tuple(evaluate(scope, part) for part in spread(scope, parts, evaluate))


@rule("matrix")
def _matrix(scope: Scope, rows: tuple[tuple[Node, ...], ...]) -> Matrix:
    return algebra.from_rows([_tuple(scope, row) for row in rows])


@rule("function")
def _function(scope: Scope, function: str, arguments: tuple[Node, ...]) -> Value:
    return functions.apply(function, list(_tuple(scope, arguments)))


@rule("call or product")
def _call_or_product(scope: Scope, head: Name, notation: Name, call: Node, product: Node) -> Value:
    if not scope.is_given(notation):
        try:
            value = names.resolve(scope, head, evaluate)
        except Missing:
            raise Missing(f"The check gives no value to {head.key} or {notation.key}.") from None
        if not isinstance(value, Function | Law):
            return evaluate(scope, product)
    elif scope.is_given(head):
        names.agree(scope, notation.key, evaluate(scope, call), lambda: evaluate(scope, product))
    return evaluate(scope, call)


@rule("notation")
def _notation(scope: Scope, notation: Name, call: Node) -> Value:
    if not scope.is_given(notation):
        return evaluate(scope, call)
    value = scope.get(notation.key)
    names.agree(scope, notation.key, value, lambda: evaluate(scope, call))
    return value


@rule("call")
def _call(
    scope: Scope, head: Name, arguments: tuple[Node, ...], given: tuple[Node, ...] | None
) -> Value:
    function = names.resolve(scope, head, evaluate)
    if isinstance(function, Law):
        return mean(scope, head, function, arguments, given or (), evaluate)
    parts = arguments + (given or ())
    if not isinstance(function, Function):
        raise Undecided(f"{head.key} is applied, and its value is not a function.")
    if any(part.kind == "all" for part in parts):
        raise Undecided(f"{head.key} is applied to an event: give it a finite law.")
    return scope.call(function, list(_tuple(scope, parts)))


@rule("big operator")
def _big_operator(scope: Scope, operator: str, stages: tuple[Stage, ...], body: Node) -> Value:
    terms = _each(scope, stages, body)
    if operator == r"\sum":
        return reduce(lambda a, b: scope.spend(algebra.add(a, b)), terms, sympy.S.Zero)
    if operator == r"\prod":
        factors = map(scalar, terms)
        return reduce(lambda a, b: scope.spend(arithmetic.multiply(a, b)), factors, sympy.S.One)
    return functions.apply(operator, [FiniteSet(frozenset(terms))])


def _each(scope: Scope, stages: tuple[Stage, ...], body: Node) -> list[Value]:
    found = []
    for variables in assignments(scope, stages, evaluate):
        with scope.binding(variables):
            found.append(evaluate(scope, body))
    return found


@rule("cases")
def _cases(scope: Scope, cases: tuple[tuple[Node, Node | None], ...]) -> Value:
    chosen = [value for value, test in cases if test and evaluate(scope, test)]
    values = _tuple(scope, tuple(chosen or [value for value, test in cases if not test]))
    if not values or not all(comparison.equal(values[0], other) for other in values[1:]):
        raise Undecided("No case applies, or two cases disagree.")
    return values[0]


@rule("set")
def _set(scope: Scope, members: tuple[Node, ...]) -> Value:
    members = tuple(spread(scope, members, evaluate))
    return sets.listed([sets.DOTS if m.kind == "dots" else evaluate(scope, m) for m in members])


@rule("image")
def _image(scope: Scope, member: Node, stages: tuple[Stage, ...]) -> Value:
    return FiniteSet(frozenset(_each(scope, stages, member)))


@rule("subset")
def _subset(scope: Scope, stage: Stage, test: Node) -> Value:
    whole, variables = as_set(scope, stage.parts[0]), scope.variables

    def passes(member: Value) -> bool:
        with scope.binding({**variables, stage.variable: member}):
            return bool(evaluate(scope, test))

    if isinstance(whole, FiniteSet):
        return FiniteSet(frozenset(filter(passes, whole.members)))
    shown = rf"\{{{stage.variable}\in {show(whole)}:\dots\}}"
    return Region(shown, lambda member: comparison.contains(whole, member) and passes(member))


@rule("square brackets")
def _square_brackets(scope: Scope, inside: Node) -> Value:
    if inside.kind in ("name", "number"):
        return FiniteSet(frozenset(sets.integers(1, integer(evaluate(scope, inside)))))
    return evaluate(scope, inside)


@rule("sets")
def _sets(scope: Scope, operator: str, parts: tuple[Node, ...]) -> Value:
    if len(parts) > limits.NESTING:
        raise Undecided(f"It combines more than {limits.NESTING} sets.")
    return reduce(partial(sets.combine, operator), [as_set(scope, part) for part in parts])


@rule("as set")
def as_set(scope: Scope, tree: Node) -> Value:
    """Where only a set can stand, (a,b) is an interval and [n-1] is a range."""
    if tree.kind == "tuple" and len(tree.parts[0]) == 2:
        low, high = (evaluate(scope, part) for part in tree.parts[0])
        return sets.interval(low, high, "()")
    if tree.kind == "square brackets":
        return FiniteSet(frozenset(sets.integers(1, integer(evaluate(scope, tree.parts[0])))))
    if tree.kind == "power" and tree.parts[0].kind == "tuple":
        return _power(scope, Node("as set", tree.parts[:1]), tree.parts[1])
    value = evaluate(scope, tree)
    if isinstance(value, Function) and callable(value.rule):
        return Region(value.name, lambda member: _truth(scope.call(value, [member]), value))
    if isinstance(value, tuple):
        raise Undecided(f"{show(value)} is a list, and a set is needed: give a set or a range.")
    return value


def _truth(answer: Value, predicate: Function) -> bool:
    if answer not in (0, 1):
        raise Undecided(f"{predicate.name} stands for a set, so it must return True or False.")
    return bool(answer)


@rule("remainder")
def _remainder(scope: Scope, number: Node, modulus: Node) -> Value:
    base = arithmetic.modulus(evaluate(scope, modulus))
    return sympy.Integer(residue(scope, number, base, evaluate, whole=True))


def sides(
    scope: Scope, left: Node, sign: str, right: Node, modulus: Node | None
) -> tuple[Value, Value]:
    """The two values that a relation compares. Those of a congruence are its residues."""
    plain = comparison.affirmed(sign)[0]
    if modulus:
        base = arithmetic.modulus(evaluate(scope, modulus))
        first, second = (
            sympy.Integer(residue(scope, side, base, evaluate)) for side in (left, right)
        )
        return first, second
    between_sets = plain.startswith((r"\subset", r"\supset"))
    return (
        (as_set if between_sets or plain == r"\ni" else evaluate)(scope, left),
        (as_set if between_sets or plain == r"\in" else evaluate)(scope, right),
    )


def compare(left: Node, sign: str, right: Node, values: tuple[Value, Value]) -> bool:
    plain, positive = comparison.affirmed(sign)
    if plain == r"\equiv":
        return bool(values[0] == values[1]) == positive
    if sign != r"\approx":
        return comparison.holds(values[0], sign, values[1])
    for numeral, at in ((right, 1), (left, 0)):
        digits = numeral.parts[0] if numeral.kind == "negative" else numeral
        if digits.kind == "number" and digits.parts[1]:
            return comparison.rounds_to(values[1 - at], values[at], digits.parts[1])
    raise Undecided("\\approx is read only beside a numeral with decimals.")


@rule("relation")
def _relation(
    scope: Scope, lefts: tuple[Node, ...], sign: str, right: Node, modulus: Node | None
) -> bool:
    lefts = tuple(spread(scope, lefts, evaluate))
    return all(compare(a, sign, right, sides(scope, a, sign, right, modulus)) for a in lefts)


@rule("all")
def _all(scope: Scope, relations: tuple[Node, ...]) -> bool:
    return comparison.every(partial(evaluate, scope, relation) for relation in relations)
