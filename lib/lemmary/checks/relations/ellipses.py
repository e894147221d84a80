"""Dots between two members of a family, as in `a_1, \\dots, a_n`."""

from collections.abc import Sequence
from fractions import Fraction

from lemmary.checks.relations import sets
from lemmary.checks.relations.arithmetic import integer
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.scope import Evaluate, Scope
from lemmary.checks.relations.tree import Name, Node, node
from lemmary.checks.relations.values import subscript_key


def spread(scope: Scope, parts: Sequence[Node], evaluate: Evaluate) -> Sequence[Node]:
    """The list with every member written out. Dots between other terms stay as they are."""
    names = [part.parts[0] for part in parts if part.kind == "name"]
    if len(names) != len(parts) - 1 or all(part.kind != "dots" for part in parts):
        return parts
    if len({(name.base, len(name.indices)) for name in names}) != 1 or not names[0].indices:
        return parts
    *fixed, moving = zip(*(name.indices for name in names), strict=True)
    if any(len(set(column)) > 1 for column in fixed):
        raise Undecided("Dots are read only where the last index runs.")
    positions = [evaluate(scope, index) for index in moving]
    positions.insert([part.kind for part in parts].index("dots"), sets.DOTS)
    members = sets.listed(positions).members
    found = sorted(members, reverse=integer(positions[0]) > integer(positions[-1]))
    before = [column[0] for column in fixed]
    key = [evaluate(scope, index) for index in before]
    base = names[0].base
    return [
        node(
            "name",
            Name(
                subscript_key(base, [*key, position]),
                base,
                (*before, node("number", Fraction(integer(position)), 0)),
                frozenset({base}),
            ),
        )
        for position in found
    ]
