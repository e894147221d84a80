"""The graph of topics, which can have cycles although the graph of items has none."""

import networkx as nx

from lemmary.graph.dependencies import Dependencies, Edges
from lemmary.model.library import Library


def prerequisites(library: Library, graph: Dependencies) -> Edges:
    """For each topic, the homes of the items that its own items use and it does not list."""
    found, homes = {}, library.homes
    for id, topic in library.topics.items():
        members = library.members(topic)
        outside = {dep for member in members for dep in graph.deps[member]}.difference(members)
        found[id] = tuple(sorted({homes[dep] for dep in outside if dep in homes}))
    return found


def condensed(needs: Edges) -> "nx.DiGraph[int]":
    """Topics that rest on each other become one node, whose `members` are their ids."""
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(needs)
    graph.add_edges_from((need, id) for id, needed in needs.items() for need in needed)
    return nx.condensation(graph)


def reading_order(needs: Edges) -> list[str]:
    """Prerequisites first, and otherwise by path."""
    graph = condensed(needs)
    members = {node: sorted(ids) for node, ids in graph.nodes(data="members")}
    order = nx.lexicographical_topological_sort(graph, key=lambda node: members[node][0])
    return [id for node in order for id in members[node]]
