"""Run every rule, and give each finding the severity that the library asks for."""

from collections.abc import Callable, Iterable
from itertools import chain

from msgspec.structs import replace

from lemmary import cache
from lemmary.graph.dependencies import Dependencies
from lemmary.model.diagnostic import Diagnostic
from lemmary.model.library import Library
from lemmary.model.settings import WARNINGS, Settings
from lemmary.precheck import addresses, claims, names, proofs, structure
from lemmary.precheck.formulas import bad_formulas
from lemmary.shelf import Shelf


def start_precheck(library: Library, graph: Dependencies) -> Callable[[], list[Diagnostic]]:
    """KaTeX works in the background. The function returned waits for it, and gives all findings."""
    by_file = _file_by_file(library)
    found = [
        *names.dangling(library),
        *addresses.undeclared(library, graph),
        *addresses.missing_images(library),
        *names.aliases(library),
        *names.citations(library),
        *structure.cycles(library, graph),
        *structure.justifications(library, graph),
        *structure.unplaced(library),
        *structure.unchecked(library),
    ]
    return lambda: graded(chain(*by_file(), found), library.settings)


def graded(found: Iterable[Diagnostic], settings: Settings) -> list[Diagnostic]:
    """Lower the findings that are warnings, and drop those that are switched off."""
    severities = {code: settings.rules.get(code, "warning") for code in WARNINGS}
    return [
        replace(finding, severity=severity)
        for finding in found
        if (severity := severities.get(finding.code, "error")) != "off"
    ]


def _file_by_file(library: Library) -> Callable[[], list[list[Diagnostic]]]:
    """The rules that read one file alone. Their findings last as long as the file does."""
    rules = cache.code_digest("precheck", "vendor")
    items = {rules + library.fingerprints[id]: item for id, item in library.items.items()}
    others = {cache.digest(rules, *entry): entry for entry in library.other_texts().items()}

    def examine(keys: list[str]) -> list[list[Diagnostic]]:
        texts = [items[key].texts() if key in items else others[key][1] for key in keys]
        results = []
        for key, found in zip(keys, bad_formulas(texts), strict=True):
            if item := items.get(key):
                found += [finding for rule in proofs.RULES + claims.RULES for finding in rule(item)]
            file, id = (item.file, item.id) if item else (others[key][0], "")
            results.append([Diagnostic(file, *finding, item=id) for finding in found])
        return results

    shelf: Shelf[list[Diagnostic]] = Shelf(
        "precheck", library.root, list[Diagnostic], rounds=1, apart=True
    )
    return shelf.order([*items, *others], examine)
