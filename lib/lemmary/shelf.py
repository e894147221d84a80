"""One stage's results for one library, by content hash: what is missing is computed and kept."""

import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Raw, msgpack

from lemmary import cache
from lemmary.parallel import spread

T = TypeVar("T")
Compute = Callable[[list[str]], list[T]]

_MOST_RECENT = 0.05
"""Up to this share of the values stand in a file of their own, so that an edit rewrites little."""

_in_memory: dict[str, dict[str, Any]] = {}
"""What each stage last returned. A preview server rebuilds from here, and skips the disk."""


class Shelf(Generic[T]):
    def __init__(
        self,
        stage: str,
        root: Path,
        kind: Any,
        batch: int = 100,
        rounds: int = 4,
        apart: bool = False,
        label: str = "",
    ):
        self.stage = stage
        self.name = f"{stage}/{cache.digest(str(root.resolve()))}"
        self.recent = f"{self.name}-recent"
        self.decode: Callable[[Raw], T] = msgpack.Decoder(kind).decode
        self.batch, self.rounds, self.apart, self.label = batch, rounds, apart, label

    def fetch(self, keys: list[str], compute: Compute[T]) -> list[T]:
        """The value of each key. `compute` gets the missing ones, in batches, perhaps in a fork."""
        return self.order(keys, compute)()

    def order(self, keys: list[str], compute: Compute[T]) -> Callable[[], list[T]]:
        """Start to `fetch`. The function returned finishes."""
        known = _in_memory.get(self.stage, {})
        missing = [key for key in keys if key not in known]
        if known and len(missing) < min(self.batch, len(keys) // 2):
            found = known | dict(zip(missing, compute(missing) if missing else (), strict=True))
            return partial(self._keep, keys, found)

        def encoded(batch: list[str]) -> list[bytes]:
            return [msgpack.encode(value) for value in compute(batch)]

        settled = cache.load(self.name, dict[str, Raw]) or {}
        stored = settled | (cache.load(self.recent, dict[str, Raw]) or {})
        absent = [key for key in keys if key not in stored]
        stored |= {key: Raw(msgpack.encode(known[key])) for key in absent if key in known}
        missing = [key for key in absent if key not in known]
        batches = spread(encoded, missing, self.batch, self.rounds, self.apart, self.label)

        def finish() -> list[T]:
            computed = (Raw(value) for batch in batches() for value in batch)
            stored.update(zip(missing, computed, strict=True))
            if absent:
                recent = [key for key in keys if key not in settled]
                few = len(recent) < _MOST_RECENT * len(keys)
                name, kept = (self.recent, recent) if few else (self.name, keys)
                cache.store(name, {key: stored[key] for key in kept})
            decoded = {key: self.decode(stored[key]) for key in keys if key not in known}
            return self._keep(keys, known | decoded)

        return finish

    def _keep(self, keys: list[str], values: dict[str, T]) -> list[T]:
        _in_memory[self.stage] = {key: values[key] for key in keys}
        return [values[key] for key in keys]


def abandon() -> None:
    """For the process's exit, when Python would search the library for cycles and take it apart."""
    knot: list[object] = [_in_memory]
    knot.append(knot)
    gc.freeze()


def remembered(stage: str, root: Path, given: object, kind: Any, compute: Callable[[], T]) -> T:
    """One value, which is computed again only when `given` changes."""
    key = cache.digest(given, cache.code_digest("graph", "site"))
    shelf: Shelf[T] = Shelf(stage, root, kind)
    return shelf.fetch([key], lambda _: [compute()])[0]
