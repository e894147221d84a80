"""Reviews of an item, and how each stands against today's text."""

from typing import Literal

from msgspec import Struct

ReviewKind = Literal["audit", "model-audit", "judge"]
"""Only an `audit` is a person's."""


class Objection(Struct, frozen=True):
    at: str
    """A step's number, a fact's label, or "" for the item as a whole."""
    text: str


class Review(Struct, frozen=True):
    kind: ReviewKind
    passed: bool
    by: str = ""
    """The person or model; empty when a record does not say."""
    date: str = ""
    objections: tuple[Objection, ...] = ()
    note: str = ""
    adopted_by: str = ""
    adopted_on: str = ""


class Standing(Struct, frozen=True):
    review: Review
    state: Literal["current", "stale", "recorded", "overruled"]
    """Only `current` counts. `recorded` is a front-matter record that nobody adopted."""
    reason: str = ""
    """What changed, when the review is stale."""
