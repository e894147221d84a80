"""What the grammar makes of a formula."""

from typing import Any, NamedTuple


class Node(NamedTuple):
    kind: str
    """Names the rule of `evaluation` that takes `parts` as its arguments."""
    parts: tuple[Any, ...]


def node(kind: str, *parts: Any) -> Node:
    return Node(kind, parts)


class Name(NamedTuple):
    key: str
    """Its one spelling, such as `V_{t-1}`."""
    base: str
    """Without the subscript."""
    indices: tuple[Node, ...] = ()
    """Empty when the subscript is only a label, as in `\\lambda_{\\max}`."""
    mentions: frozenset[str] = frozenset()
    """A value given under `key` does not apply while a sum or the like binds one of these."""


class Stage(NamedTuple):
    """One loop or filter under a sum, in a set or after "for all"."""

    kind: str
    variable: str = ""
    parts: tuple[Node, ...] = ()
