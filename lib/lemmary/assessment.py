"""The one way through: read, graph, precheck, run the checks, weigh the reviews, decide."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from lemmary.checks.results import check_items
from lemmary.graph.dependencies import Dependencies
from lemmary.model.diagnostic import Diagnostic
from lemmary.model.evidence import CheckResult
from lemmary.model.library import Library
from lemmary.model.spelling import suggestion
from lemmary.model.verdict import Verdict
from lemmary.parallel import without_collection
from lemmary.precheck.rules import graded, start_precheck
from lemmary.reading.layout import Layout
from lemmary.reading.library import read_library
from lemmary.reviews.standing import standings
from lemmary.verdicts import decide

Run = Callable[[Library, Dependencies, list[str]], dict[str, CheckResult]]


class UnknownItem(LookupError):
    """A name on the command line that is no item's id, alias or file."""


@dataclass(frozen=True)
class Assessment:
    library: Library
    graph: Dependencies
    verdicts: dict[str, Verdict]
    diagnostics: list[Diagnostic]
    """In order of file and line."""

    @property
    def errors(self) -> list[Diagnostic]:
        return [finding for finding in self.diagnostics if finding.severity == "error"]


def assess(
    root: Path,
    ids: Iterable[str] = (),
    *,
    run: Run = check_items,
    on_survey: Callable[[Layout], object] = lambda layout: None,
    on_read: Callable[[Library], object] = lambda library: None,
) -> Assessment:
    """Assess every item, or those named together with all that their statuses depend on."""
    with without_collection():
        library, found = read_library(root, on_survey)
        on_read(library)
        doubtful = {finding.item for finding in found}
        found = graded(found, library.settings)
        graph = Dependencies(library)
        named = [identify(library, name) for name in ids] if library.items else []
        scope = _scope(graph, named) if named else set(library.items)
        precheck = start_precheck(library, graph)
        reviews, problems = standings(library, graph)
    results = run(library, graph, [id for id in library.items if id in scope])
    with without_collection():
        found = [d for d in found + precheck() + problems if not d.item or d.item in scope]
        verdicts = decide(library, graph, scope, found, results, reviews, doubtful)
    found += [failure for result in results.values() for failure in result.failures]
    found.sort(key=lambda finding: (finding.file, finding.line, finding.code, finding.message))
    return Assessment(library, graph, verdicts, found)


def identify(library: Library, name: str) -> str:
    """The id behind an id, an alias, or the path of an item or its check."""
    name = normalize("NFC", name)
    stem = Path(name).stem if name.endswith((".md", ".py")) else name
    if id := library.names.get(name) or library.names.get(stem):
        return id
    raise UnknownItem(f"`{name}` names no item.{suggestion(stem, library.names)}")


def _scope(graph: Dependencies, ids: list[str]) -> set[str]:
    scope: set[str] = set()
    while ids:
        scope |= {*ids, *graph.ancestors(*ids)}
        ids = [j for id in scope for j in graph.justifiers.get(id, ()) if j not in scope]
    return scope
