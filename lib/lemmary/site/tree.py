"""The two-level tree. Its columns are the distances, so only the rows need choosing."""

from dataclasses import dataclass
from functools import lru_cache

from lemmary.graph.dependencies import Dependencies

LOWEST_ROOT = 5
"""A tall tree scrolls, and its root must be in sight before it does."""


@dataclass(frozen=True)
class Tree:
    rows: int
    columns: list[dict[str, int]]
    """Farthest first: each node with its row, from 1."""
    curves: list[list[str]]
    """For each column but the last, an SVG path for each node, across a gap two units wide."""
    leaves: set[str]
    """The direct dependencies at which no arrow arrives."""

    @property
    def count(self) -> int:
        return sum(map(len, self.columns)) - 1


def lay_out(graph: Dependencies, id: str) -> Tree:
    """Each direct dependency stands beside the results that it is the first to bring in."""
    deps = graph.deps
    near = dict.fromkeys([dep for dep in deps[id] if dep != id], 0)
    far: dict[str, int] = {}
    paths: dict[str, str] = {}
    leaves, row = set(), 0
    for dep in near:
        below = [d for d in deps[dep] if d not in near and d != id]
        first = len(far) + 1
        if not below:
            leaves.add(dep)
        for result in below:
            if result not in far:
                far[result], paths[result] = len(far) + 1, ""
        row = near[dep] = max(row + 1, min((first + len(far)) // 2, first + 2))
        for result in below:
            paths[result] += _curve(far[result], row)
    rows = max(row, len(far), 1)
    root = min((min(near.values(), default=1) + max(row, 1)) // 2, LOWEST_ROOT)
    columns = [column for column in (far, near, {id: root}) if column]
    curves = [list(paths.values()), [_curve(at, root) for at in near.values()]]
    return Tree(rows, columns, [column for column in curves if column], leaves)


@lru_cache(maxsize=20_000)
def _curve(a: int, b: int) -> str:
    return f"M0 {a}C1 {a} 1 {b} 2 {b}"
