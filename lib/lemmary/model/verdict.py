"""An item's status, with the evidence behind it."""

from typing import Literal, get_args

from msgspec import Struct

from lemmary.model.diagnostic import Diagnostic
from lemmary.model.evidence import CheckResult
from lemmary.model.review import Standing

Status = Literal["failing", "blocked", "imported", "verified", "computed", "checked", "unchecked"]
STATUSES: tuple[Status, ...] = get_args(Status)


class Verdict(Struct, frozen=True):
    status: Status
    errors: tuple[Diagnostic, ...] = ()
    """The item's precheck errors. A check's failures are in `check`."""
    check: CheckResult | None = None
    reviews: tuple[Standing, ...] = ()
    blocked_by: str = ""
    """A failing item that this one rests on, or that justifies it."""
    imported_below: int = 0
    """How many imported results it rests on, at any depth."""
    unchecked_below: int = 0
    """How many unchecked results it rests on, at any depth."""

    @property
    def judged(self) -> bool:
        """Whether a model's current verdict passes the proof."""
        return any(
            s.state == "current" and s.review.kind == "judge" and s.review.passed
            for s in self.reviews
        )
