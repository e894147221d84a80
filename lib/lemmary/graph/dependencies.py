"""What rests on what."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from lemmary.model.library import Library
from lemmary.shelf import remembered

if TYPE_CHECKING:
    import networkx as nx

Edges = dict[str, tuple[str, ...]]


class Dependencies:
    def __init__(self, library: Library) -> None:
        items, self._root = library.items, library.root
        names = library.names
        self.deps: Edges = {
            id: tuple({names[name]: None for name in item.needs if name in names})
            for id, item in items.items()
        }
        self.justifiers: Edges = {
            id: tuple(library.resolve(item.justified_by))
            for id, item in items.items()
            if item.justified_by
        }
        """The results that show each definition to be well defined. These are no dependencies."""

    @cached_property
    def users(self) -> Edges:
        return _reversed(self.deps, self.deps)

    @cached_property
    def justified(self) -> Edges:
        """The definitions that each result justifies."""
        return _reversed(self.justifiers, self.deps)

    @cached_property
    def digraph(self) -> "nx.DiGraph[str]":
        """An edge runs from a result to what uses it."""
        import networkx as nx

        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(self.deps)
        graph.add_edges_from((dep, id) for id, deps in self.deps.items() for dep in deps)
        return graph

    @cached_property
    def components(self) -> list[tuple[str, ...]]:
        """The strongly connected components, dependencies first. Only a cycle makes one large."""
        return remembered("components", self._root, self.deps, list[tuple[str, ...]], self._tarjan)

    def _tarjan(self) -> list[tuple[str, ...]]:
        import networkx as nx

        # The algorithm finishes a component only after all that it leads to.
        found = nx.strongly_connected_components(self.digraph)
        return [tuple(sorted(component)) for component in found][::-1]

    def ancestors(self, *ids: str) -> set[str]:
        """All that these items rest on, at any depth."""
        return _reach(self.deps, ids)

    def descendants(self, *ids: str) -> set[str]:
        return _reach(self.users, ids)

    def path(self, user: str, used: str) -> list[str] | None:
        """A shortest chain from `user` down to `used`."""
        import networkx as nx

        try:
            return list(reversed(nx.shortest_path(self.digraph, used, user)))
        except nx.NetworkXNoPath:
            return None


def _reversed(edges: Edges, nodes: Iterable[str]) -> Edges:
    sources: dict[str, list[str]] = {id: [] for id in nodes}
    for id, targets in edges.items():
        for target in targets:
            sources[target].append(id)
    return {id: tuple(found) for id, found in sources.items()}


def _reach(edges: Edges, ids: Iterable[str]) -> set[str]:
    """Set unions walk a level at C speed, and spare `lemmary check ID` the import of networkx."""
    reached: set[str] = set()
    level = set(ids)
    while level := set().union(*map(edges.__getitem__, level)) - reached:
        reached |= level
    return reached
