"""What in a change deserves a maintainer's eye. Each function yields a subject and its detail."""

from collections.abc import Callable, Iterator

from msgspec.structs import asdict

from lemmary.contributing.comparison import Comparison
from lemmary.model.review import Review
from lemmary.model.settings import WARNINGS
from lemmary.reviews.records import Record

Found = Iterator[tuple[str, str]]
STRICTNESS = ("off", "warning", "error")


def restated_alone(change: Comparison) -> Found:
    for id, parts in change.changed.items():
        if "statement" in parts and "check" not in parts and id in change.after.library.checks:
            yield id, ""


def checks_removed(change: Comparison) -> Found:
    for id, old in sorted(change.earlier.items()):
        if old in change.before.library.checks and id not in change.after.library.checks:
            yield id, ""
    yield from ((id, "") for id in change.removed if id in change.before.library.checks)


def checks_added(change: Comparison) -> Found:
    for id in change.after.library.checks:
        if change.earlier.get(id) not in change.before.library.checks:
            yield id, ""


def reviews_added(change: Comparison) -> Found:
    for id, records in change.after.records.items():
        yield from _beyond(id, records, change.before.records.get(change.earlier.get(id, ""), ()))


def reviews_removed(change: Comparison) -> Found:
    for old, records in change.before.records.items():
        id = change.renamed.get(old, old)
        yield from _beyond(id, records, change.after.records.get(id, ()))


def reviews_reordered(change: Comparison) -> Found:
    """A reviewer's last word counts, so order alone can change a status."""
    for id, now in change.after.records.items():
        then = change.before.records.get(change.earlier.get(id, ""), ())
        if [r for r in now if r in then] != [r for r in then if r in now]:
            yield id, ""


def reviews_typed(change: Comparison) -> Found:
    for id, item in change.after.library.items.items():
        then = change.before.library.items.get(change.earlier.get(id, ""))
        for review in item.recorded:
            if not then or review not in then.recorded:
                yield id, _described(review)


def loosened(change: Comparison) -> Found:
    then, now = change.before.library.settings, change.after.library.settings
    for code in sorted(WARNINGS):
        was, became = then.rules.get(code, "warning"), now.rules.get(code, "warning")
        if STRICTNESS.index(became) < STRICTNESS.index(was):
            yield code, f"{was} → {became}"
    for name, limit in asdict(then.limits).items():
        if (raised := getattr(now.limits, name)) > limit:
            yield name, f"{limit:g} → {raised:g}"


def lost_names(change: Comparison) -> Found:
    for name, id in sorted(change.before.library.names.items()):
        if name not in change.after.library.names:
            yield name, "" if name == id else f"was an alias of {id}"


def claims_withdrawn(change: Comparison) -> Found:
    for id in change.changed:
        then, now = change.before.library.items[change.earlier[id]], change.after.library.items[id]
        if then.proved_here and not now.proved_here:
            yield id, "proved_here: false"
        elif then.is_result and not now.is_result:
            yield id, f"{then.kind} → {now.kind}"


def _beyond(id: str, records: tuple[Record, ...], others: tuple[Record, ...]) -> Found:
    return ((id, _described(record.review())) for record in records if record not in others)


def _described(review: Review) -> str:
    words = ["passing" if review.passed else "failing", review.kind]
    words += [f"by {review.by}"] * bool(review.by)
    return " ".join(words + [f"adopted by {review.adopted_by}"] * bool(review.adopted_by))


CONCERNS: dict[str, Callable[[Comparison], Found]] = {
    "A statement changed while its check did not": restated_alone,
    "A rule or limit was loosened": loosened,
    "An id was removed with no alias": lost_names,
    "A result no longer needs a proof": claims_withdrawn,
    "A check was removed": checks_removed,
    "A check was added": checks_added,
    "A review was removed": reviews_removed,
    "A review was added": reviews_added,
    "Reviews were reordered or repeated": reviews_reordered,
    "A review was typed into front matter": reviews_typed,
}
