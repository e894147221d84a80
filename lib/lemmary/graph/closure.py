"""Everything beneath every item, as the bits of an integer, in one pass over the graph."""

from collections.abc import Iterable

from lemmary.graph.dependencies import Dependencies, Edges


class Closure:
    def __init__(self, graph: Dependencies) -> None:
        self.order = [id for component in graph.components for id in component]
        self.rank = {id: rank for rank, id in enumerate(self.order)}
        self.users = graph.users
        self.beneath = _reached(self.order, graph.deps)

    def weights(self) -> dict[str, int]:
        """How many items rest on each, at any depth."""
        return {id: bits.bit_count() for id, bits in _reached(self.order[::-1], self.users).items()}

    def mask(self, ids: Iterable[str]) -> int:
        return sum(1 << self.rank[id] for id in set(ids))

    def reduced(self, ids: list[str]) -> Edges:
        """The transitive reduction among these items, counting paths through any other item."""
        mask, edges = self.mask(ids), {}
        for id in ids:
            left, nearest = self.beneath[id] & mask, []
            while left:
                # Nothing else that is left can rest on the latest one.
                latest = left.bit_length() - 1
                nearest.append(self.order[latest])
                left &= ~(self.beneath[nearest[-1]] | 1 << latest)
            edges[id] = tuple(nearest)
        return edges


def _reached(order: list[str], edges: Edges) -> dict[str, int]:
    """Bit n stands for `order[n]`. An edge to a later item closes a cycle, and is left out."""
    rank = {id: rank for rank, id in enumerate(order)}
    reached: dict[str, int] = {}
    for id in order:
        bits = 0
        for other in edges[id]:
            if other in reached:
                bits |= reached[other] | 1 << rank[other]
        reached[id] = bits
    return reached
