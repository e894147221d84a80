"""What waits for a reviewer, most depended-on first."""

from collections.abc import Iterable

from msgspec import Struct

from lemmary.graph.dependencies import Dependencies
from lemmary.model.library import Library
from lemmary.model.review import Review, Standing
from lemmary.reviews.ledger import Ledger


class Waiting(Struct, frozen=True):
    id: str
    results_above: int
    reasons: list[str]


def backlog(ledger: Ledger, ids: Iterable[str]) -> list[Waiting]:
    above = results_above(ledger.library, ledger.graph)
    found = []
    for id in ids:
        item, standings = ledger.library.items[id], ledger.standings(id)
        audits = [standing for standing in standings if standing.review.kind == "audit"]
        audited = any(standing.state == "current" for standing in audits)
        # Once a person has audited this text, a model's outdated opinion is nobody's task.
        shown = [s for s in standings if s.state == "current" or not audited]
        reasons = [reason for standing in shown if (reason := _reason(standing))]
        if not audits and item.is_result and item.proved_here:
            reasons.insert(0, "no audit")
        if reasons:
            found.append(Waiting(id, above[id], reasons))
    return sorted(found, key=lambda waiting: (-waiting.results_above, waiting.id))


def named(review: Review) -> str:
    return f"{review.kind} by {review.by}" if review.by else review.kind


def _reason(standing: Standing) -> str:
    review = standing.review
    if standing.state == "stale":
        return f"{named(review)} is stale: {standing.reason}"
    if standing.state == "recorded":
        return f"{named(review)} is recorded, and not adopted"
    if standing.state == "current" and not review.passed:
        objections = [f"{o.at}: {o.text}" if o.at else o.text for o in review.objections]
        return f"{named(review)} fails it. {' '.join([*objections, review.note])}".strip()
    return ""


def results_above(library: Library, graph: Dependencies) -> dict[str, int]:
    """How many results rest on each item, at any depth: one pass, with sets as bits."""
    counts: dict[str, int] = {}
    pending: dict[str, int] = {}
    marked = 0
    for component in reversed(graph.components):
        bits = 0
        for id in component:
            bits |= pending.pop(id, 0) | library.items[id].is_result << marked
            marked += 1
        for id in component:
            counts[id] = bits.bit_count() - library.items[id].is_result
        for dep in {dep for id in component for dep in graph.deps[id] if dep not in counts}:
            pending[dep] = pending.get(dep, 0) | bits
    return counts
