"""What all the calls of `confirm` have shown of one relation."""

import math
from dataclasses import dataclass, field
from typing import Literal

from lemmary.checks.relations.domains import Restriction
from lemmary.checks.relations.keys import Key
from lemmary.checks.relations.values import FiniteSet, Value

State = Literal["confirmed", "refuted", "unconfirmed"]
Ranges = tuple[tuple[Key, FiniteSet], ...]
"""The finite ranges that a page displays for names that a grid runs through."""


@dataclass
class Tally:
    settled: State | None = None
    """The outcome with values that do not vary."""
    reason: str = ""
    undecided: str = ""
    """Why one case of a grid or sample was undecided, although it had all its values."""
    cases: int = 0
    outcomes: set[State] = field(default_factory=set)
    points: dict[Ranges, set[tuple[Value, ...]]] = field(default_factory=dict)
    reads: set[Key] = field(default_factory=set)
    values: dict[str, Value] = field(default_factory=dict)
    """Each name that it read, with a symbolic value if it ever had one."""
    bounds: dict[str, set[Restriction]] = field(default_factory=dict)
    """What it says of each name that stands alone on one side."""
    states: dict[str, FiniteSet] = field(default_factory=dict)
    """The ranges that it displays itself."""

    def covers_its_ranges(self) -> bool:
        if len(self.points) != 1:
            return False
        ((ranges, points),) = self.points.items()
        return bool(ranges) and len(points) == math.prod(len(r.members) for _, r in ranges)

    def covered(self, unsteady: set[Key]) -> dict[str, FiniteSet]:
        """The ranges that a grid ran through in full, while no other name varied."""
        if not self.covers_its_ranges() or not self.reads.isdisjoint(unsteady):
            return {}
        return {key.name: members for ranges in self.points for key, members in ranges}

    def verdict(self, unsteady: set[Key]) -> tuple[State, str]:
        """`unsteady` holds the names that varied beyond the ranges on the page."""
        if self.undecided:
            return "unconfirmed", f"One case was undecided. {self.undecided}"
        if self.settled:
            return self.settled, ""
        if not self.cases:
            return "unconfirmed", self.reason or "No check confirms its step."
        if len(self.outcomes) > 1:
            return "unconfirmed", "It held in some cases, and was marked false in others."
        (outcome,) = self.outcomes
        if self.covered(unsteady):
            return outcome, ""
        verb = "held" if outcome == "confirmed" else "failed, as marked,"
        count = "the one case" if self.cases == 1 else f"all {self.cases:,} cases"
        return "unconfirmed", f"It {verb} in {count} tried, which is no proof."
