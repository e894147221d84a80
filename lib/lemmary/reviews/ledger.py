"""A library's reviews, opened to be listed or added to."""

from collections.abc import Iterable

from lemmary.graph.dependencies import Dependencies
from lemmary.model.diagnostic import Refusal
from lemmary.model.item import Item
from lemmary.model.library import Library
from lemmary.model.review import Objection, Review, Standing
from lemmary.reviews.digests import Digests
from lemmary.reviews.records import Record, add_records, one_line, read_records, today
from lemmary.reviews.standing import unadopted, weigh


class Ledger:
    def __init__(self, library: Library, graph: Dependencies) -> None:
        self.library, self.graph = library, graph
        self.records, self.problems = read_records(library)
        self.digests = Digests(library, graph)
        self.digests.prepare([i for i in library.items if i in self.records or self.unadopted(i)])

    def standings(self, id: str) -> tuple[Standing, ...]:
        return weigh(self.library.items[id], self.records.get(id, ()), self.digests)

    def unadopted(self, id: str) -> list[Review]:
        return unadopted(self.library.items[id], self.records.get(id, ()))

    def record(self, id: str, review: Review) -> None:
        """Bind a review that is made now to the text as it was read. Raises Refusal."""
        self._add(id, [review], date=today())

    def adopt(self, id: str, by: str) -> int:
        """Bind the item's front-matter records to today's text, and count them."""
        # Judges first: an audit of the same day was made in view of their objections.
        if reviews := sorted(self.unadopted(id), key=lambda review: review.kind == "audit"):
            self._add(id, reviews, adopted_by=one_line(by), adopted_on=today())
        return len(reviews)

    def _add(
        self,
        id: str,
        reviews: Iterable[Review],
        date: str = "",
        adopted_by: str = "",
        adopted_on: str = "",
    ) -> None:
        new = tuple(
            Record(
                kind=review.kind,
                verdict="pass" if review.passed else "fail",
                by=one_line(review.by),
                date=date or one_line(review.date),
                adopted_by=adopted_by,
                adopted_on=adopted_on,
                note=one_line(review.note),
                objections=tuple(Objection(o.at, one_line(o.text)) for o in review.objections),
                read=self.digests.of(id),
            )
            for review in reviews
        )
        add_records(self.library.root, id, new)
        self.records[id] = self.records.get(id, ()) + new


def places(item: Item) -> list[str]:
    """Where an objection can stand, besides at the item as a whole."""
    return [*(fact.label for fact in item.facts), *(step.number for step in item.steps)]


def place(item: Item, name: str) -> str:
    """`Objection.at` for a place as people and models name it. Raises Refusal."""
    at = name.upper().strip("[]. ").removeprefix("STEP").removeprefix("FACT").strip()
    if at in ("ITEM", "STATEMENT"):
        return ""
    if at not in places(item):
        known = ", ".join(["item", *places(item)])
        raise Refusal("unknown-step", f"`{name[:40]}` is no place in {item.id}. It has: {known}.")
    return at
