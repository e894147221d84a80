"""Splitting the checks among machines, and bringing their results together."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from lemmary.cache import digest
from lemmary.checks.jobs import CannotCheck
from lemmary.model.evidence import CheckResult

_SUFFIX = ".results"


class Shard(NamedTuple):
    number: int
    of: int

    @classmethod
    def parse(cls, text: str) -> Self:
        number, _, of = text.partition("/")
        if not (number.isdecimal() and of.isdecimal() and 1 <= int(number) <= int(of)):
            raise ValueError(f"`{text}` is not I/N with 1 ≤ I ≤ N, as in 2/4.")
        return cls(int(number), int(of))

    def share(self, ids: Sequence[str]) -> list[str]:
        """Dealt like cards, since items with like names tend to cost alike."""
        return sorted(ids)[self.number - 1 :: self.of]


def write_results(folder: Path, shard: Shard, results: dict[str, CheckResult]) -> None:
    """Save results by key, failures too: the build that merges them reruns nothing."""
    body = msgspec.msgpack.encode(results)
    path = folder / f"{shard.number}-of-{shard.of}{_SUFFIX}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(msgspec.msgpack.encode((digest(body), body)))
    except OSError as error:
        raise CannotCheck(f"{path} cannot be written: {error.strerror}.") from None


def read_results(folder: Path, root: Path) -> dict[str, CheckResult]:
    """Every result saved under `folder`, by key."""
    require_outside_checkout(folder, root)
    paths = sorted(folder.rglob(f"*{_SUFFIX}"))
    if not paths:
        raise CannotCheck(f"{folder} holds no results. `lemmary check --shard` writes them.")
    merged: dict[str, CheckResult] = {}
    for path in paths:
        for key, result in _read(path).items():
            # Where two runs disagree, the failure stands.
            if key not in merged or not result.passed:
                merged[key] = result
    return merged


def require_outside_checkout(folder: Path, root: Path) -> None:
    library = root.resolve()
    checkout = next((p for p in (library, *library.parents) if (p / ".git").exists()), library)
    if folder.resolve().is_relative_to(checkout):
        raise CannotCheck(
            f"{folder} is inside {checkout}, where a pull request could put forged results. "
            "Choose a folder outside it, such as one under $RUNNER_TEMP."
        )


def _read(path: Path) -> dict[str, CheckResult]:
    try:
        seal, body = msgspec.msgpack.decode(path.read_bytes(), type=tuple[str, bytes])
        if seal == digest(body):
            return msgspec.msgpack.decode(body, type=dict[str, CheckResult])
    except (OSError, ValueError):
        pass
    raise CannotCheck(f"{path} is damaged, or another version of Lemmary wrote it.")
