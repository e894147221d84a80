"""Rules about how the items fit together."""

from collections.abc import Iterator

from lemmary.graph.dependencies import Dependencies, Edges
from lemmary.model.diagnostic import Diagnostic
from lemmary.model.library import Library

LONGEST_PATH_SHOWN = 12


def cycles(library: Library, graph: Dependencies) -> Iterator[Diagnostic]:
    """Every item of a tangle rests on itself, and is told of one way round."""
    for component in graph.components:
        hub = component[0]
        if len(component) == 1 and hub not in graph.deps[hub]:
            continue
        members = set(component)
        onward, back = _first_hops(graph.users, hub, members), _first_hops(graph.deps, hub, members)
        for id in component:
            path, item = _way_round(id, hub, onward, back), library.items[id]
            link = next(
                k for k in item.dependency_links() if library.names.get(k.target) == path[1]
            )
            message = (
                f"`{id}` rests on itself: {' → '.join(path)}. Remove one of these dependencies."
            )
            yield Diagnostic(item.file, link.line, "cycle", message, item=id)


def _first_hops(edges: Edges, hub: str, members: set[str]) -> dict[str, str]:
    """The member from which a breadth-first search out of `hub` first reaches each one."""
    hops, queue = {}, [hub]
    for id in queue:
        for other in edges[id]:
            if other in members and other not in hops:
                hops[other] = id
                queue.append(other)
    return hops


def _way_round(id: str, hub: str, onward: dict[str, str], back: dict[str, str]) -> list[str]:
    """Towards the hub, until the way from the hub back to `id` is met."""
    home = [id]
    while home[-1] != hub and len(home) < LONGEST_PATH_SHOWN:
        home.append(back[home[-1]])
    path = [id]
    while len(path) < LONGEST_PATH_SHOWN:
        if (ahead := onward[path[-1]]) in home:
            return path + home[home.index(ahead) :: -1]
        path.append(ahead)
    return [*path, "…", id]


def justifications(library: Library, graph: Dependencies) -> Iterator[Diagnostic]:
    # One pass gives each item the justified items beneath it, as the bits of an integer.
    bit = {id: 1 << index for index, id in enumerate(graph.justifiers)}
    beneath: dict[str, int] = {}
    for component in graph.components if bit else ():
        bits = 0
        for id in component:
            for dep in graph.deps[id]:
                bits |= beneath.get(dep, 0) | bit.get(dep, 0)
        beneath |= dict.fromkeys(component, bits)
    for id in graph.justifiers:
        item = library.items[id]
        for link in item.justified_by:
            result = library.names.get(link.target)
            if result and not beneath[result] & bit[id]:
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
