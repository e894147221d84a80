import random
from pathlib import Path

import networkx as nx
import pytest

from lemmary.graph.closure import Closure
from lemmary.graph.dependencies import Dependencies
from lemmary.graph.topics import topic_graph
from lemmary.model.item import Item
from lemmary.model.library import Library, Topic
from lemmary.model.text import Link, Text
from lemmary.site import tree


def library_of(deps, topics=None):
    def links(ids):
        return tuple(Link(id, 1) for id in ids)

    title = Text("", 1)
    items = {id: Item(id, id, "lemma", title, deps=links(ids)) for id, ids in deps.items()}
    listed = {id: Topic(id, id, title, items=links(ids)) for id, ids in (topics or {}).items()}
    return Library(Path(), items, listed)


@pytest.mark.parametrize("seed", range(20))
def test_walks_reductions_and_trees_agree_with_networkx(seed):
    draw = random.Random(seed)
    ids = [f"n{n}" for n in draw.sample(range(30), 30)]
    deps = {id: draw.sample(ids[:n], min(n, draw.randrange(4))) for n, id in enumerate(ids)}
    graph = Dependencies(library_of(dict(sorted(deps.items()))))
    order = [id for (id,) in graph.components]
    for id in ids:
        assert graph.ancestors(id) == nx.ancestors(graph.digraph, id)
        assert graph.descendants(id) == nx.descendants(graph.digraph, id)
        assert all(order.index(dep) < order.index(id) for dep in deps[id])
        columns = tree.lay_out(graph, id).columns[::-1]
        distances = nx.single_source_shortest_path_length(graph.digraph.reverse(), id, 2)
        assert {node: d for d, column in enumerate(columns) for node in column} == distances
        assert all(len(set(column.values())) == len(column) for column in columns)
    some = draw.sample(ids, 12)
    expected = nx.transitive_reduction(nx.transitive_closure(graph.digraph).subgraph(some))
    reduced = Closure(order, graph.deps).reduced(some)
    assert {(dep, id) for id in reduced for dep in reduced[id]} == set(expected.edges)


def test_topics_that_rest_on_each_other_are_ordered_and_mapped():
    deps = {"a1": [], "b1": ["a1"], "a2": ["b1"], "c1": ["a2", "b1"], "d1": ["c1", "a1"]}
    library = library_of(deps, {"d": ["d1"], "c": ["c1"], "x": ["a1", "a2"], "y": ["b1"]})
    topics = topic_graph(library, Dependencies(library))
    assert list(topics.rank) == ["x", "y", "c", "d"]
    assert topics.reduced == {"x": ("y",), "y": ("x",), "c": ("y",), "d": ("c",)}
