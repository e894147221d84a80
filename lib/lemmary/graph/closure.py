"""Everything beneath every node, as the bits of an integer, in one pass over the graph."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

N = TypeVar("N", str, int)


class Closure(Generic[N]):
    def __init__(self, order: list[N], edges: Mapping[N, Iterable[N]]) -> None:
        """Edges lead to earlier nodes of `order`. Any other closes a cycle, and is dropped."""
        self.order: list[N] = order
        self.rank: dict[N, int] = {node: rank for rank, node in enumerate(order)}
        self.beneath: dict[N, int] = {}
        for node in order:
            bits = 0
            for other in edges[node]:
                if other in self.beneath:
                    bits |= self.beneath[other] | 1 << self.rank[other]
            self.beneath[node] = bits

    def reduced(self, nodes: list[N]) -> dict[N, tuple[N, ...]]:
        """The transitive reduction among these nodes, counting paths through any other node."""
        mask, edges = sum(1 << self.rank[node] for node in set(nodes)), {}
        for node in nodes:
            left, nearest = self.beneath[node] & mask, []
            while left:
                # Nothing else that is left can rest on the latest one.
                latest = left.bit_length() - 1
                nearest.append(self.order[latest])
                left &= ~(self.beneath[nearest[-1]] | 1 << latest)
            edges[node] = tuple(nearest)
        return edges
