"""How each review stands against today's text."""

import re
from collections.abc import Sequence

from lemmary.graph.dependencies import Dependencies
from lemmary.model.diagnostic import Diagnostic
from lemmary.model.item import Item
from lemmary.model.library import Library
from lemmary.model.review import Review, Standing
from lemmary.reviews.digests import Digests
from lemmary.reviews.records import Record, one_line, read_records


def standings(
    library: Library, graph: Dependencies
) -> tuple[dict[str, tuple[Standing, ...]], list[Diagnostic]]:
    """The reviews to show, for each item that has any."""
    records, diagnostics = read_records(library)
    digests = Digests(library, graph)
    if records:
        digests.prepare(records)
    found = {
        id: weigh(item, records.get(id, ()), digests)
        for id, item in library.items.items()
        if item.recorded or id in records
    }
    return found, diagnostics


def weigh(item: Item, records: Sequence[Record], digests: Digests) -> tuple[Standing, ...]:
    """Each reviewer's last word on this text; for a kind with no such word, the last stale one."""
    current: dict[tuple[str, str], Review] = {}
    stale: dict[str, Standing] = {}
    # An adopted record is older than any review made here, wherever it stands in the file.
    for record in sorted(records, key=lambda record: not record.adopted_by):
        review = record.review()
        if changes := digests.changes(item.id, record.read):
            stale[review.kind] = Standing(review, "stale", "; ".join(changes))
        else:
            current.pop((review.kind, review.by), None)
            current[review.kind, review.by] = review
    reviews = list(current.values())
    counted = {review.kind for review in reviews}
    return (
        *(
            Standing(review, "overruled" if _overruled(review, reviews[after:]) else "current")
            for after, review in enumerate(reviews, 1)
        ),
        *(standing for kind, standing in stale.items() if kind not in counted),
        *(Standing(review, "recorded") for review in unadopted(item, records)),
    )


def unadopted(item: Item, records: Sequence[Record]) -> list[Review]:
    """Front-matter records never adopted. Adopting one twice would revive it when it is stale."""
    adopted = {(r.kind, r.verdict == "pass", r.by, r.date) for r in records if r.adopted_by}
    return [
        review
        for review in item.recorded
        if (review.kind, review.passed, one_line(review.by), one_line(review.date)) not in adopted
    ]


def _overruled(review: Review, later: list[Review]) -> bool:
    """A person's later audit overrules a model's objection. Nobody overrules another person."""
    if review.kind == "audit" or review.passed:
        return False
    raised = _day(review.date) or _day(review.adopted_on) or "9999"
    return any(r.kind == "audit" and r.passed and _day(r.date) >= raised for r in later)


def _day(date: str) -> str:
    """Another tool may write dates in any form, and only this one can be put in order."""
    return date[:10] if re.match(r"\d{4}-\d\d-\d\d", date) else ""
