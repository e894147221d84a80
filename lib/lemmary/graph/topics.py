"""The graph of topics, which can have cycles although the graph of items has none."""

from msgspec import Struct

from lemmary.graph.closure import Closure
from lemmary.graph.dependencies import Dependencies, Edges
from lemmary.model.library import Library
from lemmary.shelf import remembered


class TopicGraph(Struct, frozen=True):
    needs: Edges
    """For each topic, the homes of the items that its own items use and it does not list."""
    rank: dict[str, int]
    """Each topic's place in a reading order: prerequisites first, and otherwise by path."""
    reduced: Edges
    """Only the edges that others do not imply. Among topics that rest on each other, all."""


def topic_graph(library: Library, graph: Dependencies) -> TopicGraph:
    needs: Edges = {}
    homes = library.homes
    for id, topic in library.topics.items():
        members = library.members(topic)
        outside = {dep for member in members for dep in graph.deps[member]}.difference(members)
        needs[id] = tuple(sorted({homes[dep] for dep in outside if dep in homes}))
    return remembered("topics", library.root, needs, TopicGraph, lambda: _ordered(needs))


def _ordered(needs: Edges) -> TopicGraph:
    import networkx as nx

    topics: nx.DiGraph[str] = nx.DiGraph()
    topics.add_nodes_from(needs)
    topics.add_edges_from((need, id) for id in needs for need in needs[id])
    # Topics that rest on each other become one knot.
    knots = nx.condensation(topics)
    knot = knots.graph["mapping"]
    held = {node: sorted(knots.nodes[node]["members"]) for node in knots}
    order = list(nx.lexicographical_topological_sort(knots, lambda node: held[node][0]))
    rank = {id: n for n, id in enumerate(id for node in order for id in held[node])}
    kept = Closure(order, knots.pred).reduced(order)
    undrawn = {(head, tail) for head, tails in kept.items() for tail in tails}
    reduced: Edges = dict.fromkeys(rank, ())
    for id in rank:
        for need in sorted(needs[id], key=rank.__getitem__, reverse=True):
            if knot[id] == knot[need] or (knot[id], knot[need]) in undrawn:
                undrawn.discard((knot[id], knot[need]))
                reduced[id] += (need,)
    return TopicGraph(needs, rank, reduced)
