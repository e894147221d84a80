"""Rules about how the items fit together."""

from collections.abc import Iterator

from lemmary.graph.dependencies import Dependencies
from lemmary.model.diagnostic import Diagnostic
from lemmary.model.library import Library

LONGEST_PATH_SHOWN = 12


def cycles(library: Library, graph: Dependencies) -> Iterator[Diagnostic]:
    """One cycle of each tangle, reported at every link on it."""
    for component in graph.components:
        first, members = component[0], set(component)
        if (second := next((dep for dep in graph.deps[first] if dep in members), None)) is None:
            continue
        cycle = [first, *(graph.path(second, first) or ())[:-1]]
        for index, id in enumerate(cycle):
            shown = min(len(cycle), LONGEST_PATH_SHOWN)
            path = [cycle[(index + step) % len(cycle)] for step in range(shown)]
            path += ["…"] * (shown < len(cycle)) + [id]
            item = library.items[id]
            link = next(
                k for k in item.dependency_links() if library.names.get(k.target) == path[1]
            )
            message = (
                f"`{id}` rests on itself: {' → '.join(path)}. Remove one of these dependencies."
            )
            yield Diagnostic(item.file, link.line, "cycle", message, item=id)


def justifications(library: Library, graph: Dependencies) -> Iterator[Diagnostic]:
    for id in graph.justifiers:
        item = library.items[id]
        for link in item.justified_by:
            result = library.names.get(link.target)
            if result and id not in graph.deps[result] and id not in graph.ancestors(result):
                message = f"`{result}` cannot justify `{id}` without resting on it. Cite it there."
                yield Diagnostic(item.file, link.line, "idle-justification", message, item=id)


def unplaced(library: Library) -> Iterator[Diagnostic]:
    for id, item in library.items.items():
        if id not in library.homes:
            message = "No topic lists this item. Add its id to a topic under `library/`."
            yield Diagnostic(item.file, item.title.line, "no-topic", message, item=id)


def unchecked(library: Library) -> Iterator[Diagnostic]:
    for id, item in library.items.items():
        if item.is_result and id not in library.checks:
            message = f"The result has no check. Write one beside it, in {id}.py."
            yield Diagnostic(item.file, item.title.line, "no-check", message, item=id)
