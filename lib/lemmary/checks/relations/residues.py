"""The sides of a congruence."""

from functools import partial, reduce

from lemmary.checks.relations import arithmetic, limits
from lemmary.checks.relations.arithmetic import integer, scalar
from lemmary.checks.relations.scope import Evaluate, Scope
from lemmary.checks.relations.tree import Node


def residue(scope: Scope, tree: Node, modulus: int, evaluate: Evaluate, whole: bool = False) -> int:
    """The value of a tree modulo a number, without computing its large powers."""
    try:
        value = scalar(evaluate(scope, tree))
    except arithmetic.TooLarge:
        if (found := _reduced(scope, tree, modulus, evaluate)) is None:
            raise
        return found
    return integer(value) % modulus if whole else arithmetic.residue(value, modulus)


def _reduced(scope: Scope, tree: Node, modulus: int, evaluate: Evaluate) -> int | None:
    part = partial(residue, scope, modulus=modulus, evaluate=evaluate, whole=True)
    if tree.kind == "power":
        exponent = integer(evaluate(scope, tree.parts[1]))
        if exponent >= 0 and max(exponent, modulus).bit_length() <= limits.ROOT_BITS:
            scope.work += exponent.bit_length() * (modulus.bit_length() / 1024) ** 2
            return pow(part(tree.parts[0]), exponent, modulus)
    elif tree.kind in ("group", "negative"):
        return part(tree.parts[0]) * (1 if tree.kind == "group" else -1) % modulus
    elif tree.kind == "sum":
        return (
            sum(part(term) * (-1 if sign == "-" else 1) for sign, term in tree.parts[0]) % modulus
        )
    elif tree.kind == "product" and all(operator != "/" for operator, _ in tree.parts[0]):
        return reduce(lambda a, b: a * b % modulus, (part(factor) for _, factor in tree.parts[0]))
    return None
