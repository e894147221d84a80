"""Running another program, such as TeX, confined like a check."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from lemmary.checks.confinement import Access
from lemmary.checks.processes.endings import as_text, why_stopped
from lemmary.checks.processes.protocol import OUTPUT, Order
from lemmary.checks.processes.slot import Slot, SlotLost
from lemmary.model.settings import Limits


class Outcome(Struct, frozen=True):
    problem: str
    """Empty after success; else the end of a sentence, such as "exited with status 1"."""
    output: str
    """Standard output and standard error together."""


def run_confined(
    command: Sequence[str | Path],
    folder: Path,
    *,
    readable: Iterable[str | Path] = (),
    environment: Mapping[str, str] | None = None,
    seconds: float = 30,
    memory_mb: int = 2048,
    output_kb: int = 1024,
) -> Outcome:
    """Run `command`, whose first word is a program's full path, in `folder`.

    It writes only `folder`, and reads or runs only itself, `readable` and the system's shared
    libraries. Its environment is a check's, plus `environment`. It may start other processes,
    which end with it. What it leaves in `folder` may be a symbolic link.
    """
    words = tuple(map(str, command))
    access = Access((words[0], *map(os.path.abspath, readable)), programs=True)
    limits = Limits(seconds, memory_mb, output_kb)
    with closing(Slot(access, {}, str(folder.resolve()))) as slot:
        try:
            ending = slot.run(Order(limits, command=words, environment=dict(environment or {})))
        except (SlotLost, OSError) as error:
            return Outcome("could not be run", str(error))
        output = as_text(slot.take(OUTPUT, output_kb << 10))
    failed = f"exited with status {ending.status}" if ending.status else ""
    return Outcome(why_stopped(ending, limits) or failed, output)
