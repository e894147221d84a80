"""The graph of topics, which can have cycles although the graph of items has none."""

import networkx as nx

from lemmary.graph.closure import Closure
from lemmary.graph.dependencies import Dependencies, Edges
from lemmary.model.library import Library


class TopicGraph:
    def __init__(self, library: Library, graph: Dependencies) -> None:
        self.needs: Edges = {}
        """For each topic, the homes of the items that its own items use and it does not list."""
        homes = library.homes
        for id, topic in library.topics.items():
            members = library.members(topic)
            outside = {dep for member in members for dep in graph.deps[member]}.difference(members)
            self.needs[id] = tuple(sorted({homes[dep] for dep in outside if dep in homes}))
        topics: nx.DiGraph[str] = nx.DiGraph()
        topics.add_nodes_from(self.needs)
        topics.add_edges_from((need, id) for id, needs in self.needs.items() for need in needs)
        self._knots = nx.condensation(topics)
        """Topics that rest on each other are one node here."""
        held = {knot: sorted(self._knots.nodes[knot]["members"]) for knot in self._knots}
        self._order = list(nx.lexicographical_topological_sort(self._knots, lambda k: held[k][0]))
        self.rank = {id: n for n, id in enumerate(id for knot in self._order for id in held[knot])}
        """Each topic's place in a reading order: prerequisites first, and otherwise by path."""

    def reduced(self) -> Edges:
        """Only the edges that others do not imply. Within a knot, all of them."""
        knot = self._knots.graph["mapping"]
        kept = Closure(self._order, self._knots.pred).reduced(self._order)
        unused = {(head, tail) for head, tails in kept.items() for tail in tails}
        edges: Edges = {}
        for id in self.rank:
            needs = []
            for need in sorted(self.needs[id], key=self.rank.__getitem__, reverse=True):
                if knot[id] == knot[need] or (knot[id], knot[need]) in unused:
                    unused.discard((knot[id], knot[need]))
                    needs.append(need)
            edges[id] = tuple(needs)
        return edges
