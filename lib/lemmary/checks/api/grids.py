"""Every case of a finite grid."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import islice, product
from typing import Any

from lemmary.checks.api.errors import Unsound, misuse
from lemmary.checks.api.ledger import Ledger, current
from lemmary.checks.api.scopes import Scope
from lemmary.checks.api.values import has_float, is_a

LONGEST_AXIS = 1_000_000


def grid(*, where: Callable[..., object] | None = None, **axes: Iterable[Any]) -> Iterator[Any]:
    """Yield each combination of the named values that `where` keeps, and count it as a case."""
    ledger = current()
    with ledger.watching():
        if not axes:
            raise misuse("A grid needs named values, as in grid(n=range(10)).")
        columns = {name: _distinct(name, values) for name, values in axes.items()}
    sweep = Scope("grid", ledger.caller())
    sweep.floats = has_float(list(columns.values()))
    cases = (dict(zip(columns, row, strict=True)) for row in product(*columns.values()))
    kept = (case for case in cases if where is None or where(**case))
    return loop(ledger, sweep, ((case, _unpacked(case)) for case in kept))


def loop(
    ledger: Ledger, sweep: Scope, cases: Iterable[tuple[dict[str, Any], Any]]
) -> Iterator[Any]:
    """Open a scope for each case, named by its first part, while the author has its second.

    Nothing is closed in a `finally`: what stays open shows where an exception arose, or that the
    loop was left early.
    """
    ledger.open(sweep)
    for values, given in cases:
        case = ledger.open(Scope("case", sweep.place, values))
        yield given
        ledger.close(case)
    if not sweep.asserted:
        with ledger.watching():
            raise Unsound("empty-grid", "This loop has no case, so it tests nothing.", sweep.place)
    ledger.close(sweep)


def _unpacked(case: dict[str, Any]) -> Any:
    row = tuple(case.values())
    return row if len(row) > 1 else row[0]


def _distinct(name: str, values: Iterable[Any]) -> list[Any]:
    listed = list(islice(values, LONGEST_AXIS + 1))
    if len(listed) > LONGEST_AXIS:
        raise misuse(f"A grid is finite, and `{name}` has more than {LONGEST_AXIS:,} values.")
    distinct: dict[Hashable, Any] = {}
    for value in listed:
        distinct.setdefault(_key(value), value)
    return list(distinct.values())


def _key(value: Any) -> Hashable:
    try:
        hash(value)
    except TypeError:
        if is_a(value, "numpy", "ndarray") or is_a(value, "sympy", "MatrixBase"):
            return value.shape, _key(value.tolist())
        if isinstance(value, list | tuple):
            return tuple(map(_key, value))
        if isinstance(value, set | dict):
            return frozenset(map(_key, value.items() if isinstance(value, dict) else value))
        return object()
    return value  # type: ignore[no-any-return]
