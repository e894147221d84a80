"""The only place that decides a status."""

from collections.abc import Container, Iterable

from lemmary.graph.dependencies import Dependencies
from lemmary.model.diagnostic import Diagnostic
from lemmary.model.evidence import CONCLUSIVE, CheckResult
from lemmary.model.item import EXAMPLE_KINDS, Item
from lemmary.model.library import Library
from lemmary.model.review import Standing
from lemmary.model.verdict import Status, Verdict


def decide(
    library: Library,
    graph: Dependencies,
    scope: Container[str],
    diagnostics: Iterable[Diagnostic],
    results: dict[str, CheckResult],
    standings: dict[str, tuple[Standing, ...]],
    doubtful: Container[str] = (),
) -> dict[str, Verdict]:
    """A verdict for each item of `scope`, which must hold all that its items rest on.

    A `doubtful` item has text that may be a formula and was not read as one, so it is never
    `computed`.
    """
    errors: dict[str, list[Diagnostic]] = {}
    for finding in diagnostics:
        if finding.severity == "error" and finding.item:
            errors.setdefault(finding.item, []).append(finding)
    failing = errors.keys() | {id for id, result in results.items() if not result.passed}

    verdicts: dict[str, Verdict] = {}
    culprits: dict[str, str] = {}
    imported, unchecked = _Beneath(), _Beneath()
    for component in graph.components:
        if component[0] not in scope:
            continue
        deps = [dep for id in component for dep in graph.deps[id]]
        below = (dep if dep in failing else culprits.get(dep) for dep in deps)
        culprit = next(filter(None, below), "") if failing else ""
        imported_bits, unchecked_bits = imported.gather(deps), unchecked.gather(deps)
        for id in component:
            item, result, reviews = library.items[id], results.get(id), standings.get(id, ())
            justifiers = graph.justifiers.get(id, ())
            blocked_by = culprit or next((j for j in justifiers if j in failing), "")
            status = own = _earned(item, result, reviews)
            if status == "computed" and id in doubtful:
                status = "checked"
            if id in failing or blocked_by:
                status = "failing" if id in failing else "blocked"
            verdicts[id] = Verdict(
                status=status,
                errors=tuple(errors.get(id, ())),
                check=result,
                reviews=reviews,
                blocked_by=blocked_by if status == "blocked" else "",
                imported_below=imported_bits.bit_count(),
                unchecked_below=unchecked_bits.bit_count(),
            )
            culprits[id] = culprit
            imported.keep(id, imported_bits, own == "imported")
            unchecked.keep(id, unchecked_bits, own == "unchecked" and item.is_result)
    return {id: verdicts[id] for id in library.items if id in verdicts}


def _earned(item: Item, result: CheckResult | None, reviews: tuple[Standing, ...]) -> Status:
    """The status that the item's own evidence earns, if nothing fails."""
    if not item.proved_here:
        return "imported"
    audits = [s.review.passed for s in reviews if s.state == "current" and s.review.kind == "audit"]
    if audits and all(audits):
        return "verified"
    if result and result.passed:
        return "computed" if _is_computed(item, result) else "checked"
    return "unchecked"


def _is_computed(item: Item, result: CheckResult) -> bool:
    conclusive = [run for run in result.runs if CONCLUSIVE.intersection(run.grades)]
    covered = {step for run in conclusive for step in run.steps}
    return (
        item.kind in EXAMPLE_KINDS
        and bool(conclusive and result.relations)
        and all(step.number in covered for step in item.steps)
        and all(relation.state != "unconfirmed" for relation in result.relations)
    )


class _Beneath:
    """For each item, the marked items at or under it, as the bits of an integer."""

    def __init__(self) -> None:
        self.bits: dict[str, int] = {}
        self.marked = 0

    def gather(self, deps: list[str]) -> int:
        bits = 0
        for dep in deps:
            bits |= self.bits.get(dep, 0)
        return bits

    def keep(self, id: str, bits: int, marked: bool) -> None:
        self.bits[id] = bits | (1 << self.marked) if marked else bits
        self.marked += marked
