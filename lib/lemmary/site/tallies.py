"""Counts of results by status."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from lemmary.assessment import Assessment
from lemmary.model.verdict import STATUSES, Status


@dataclass(frozen=True)
class Tally:
    results: int
    by_status: dict[Status, int]
    """Only the statuses that occur."""
    judged: int
    on_unproved: int
    """Results that rest on one that is imported or unchecked."""

    @property
    def all_verified(self) -> bool:
        return self.by_status.keys() == {"verified"}


def tally(assessment: Assessment, ids: Iterable[str]) -> Tally:
    items = assessment.library.items
    verdicts = [assessment.verdicts[id] for id in ids if items[id].is_result]
    counts = Counter(verdict.status for verdict in verdicts)
    return Tally(
        results=len(verdicts),
        by_status={status: counts[status] for status in STATUSES if counts[status]},
        judged=sum(verdict.judged for verdict in verdicts),
        on_unproved=sum(bool(v.imported_below or v.unchecked_below) for v in verdicts),
    )
