"""Templates that start while the library is still being read, when checks are likely to run."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from lemmary.checks.installation import machine_digest
from lemmary.checks.job import Job
from lemmary.checks.results import Executed, last_stored, run_here
from lemmary.model.diagnostic import Refusal
from lemmary.parallel import cores
from lemmary.reading.files import read_text
from lemmary.reading.layout import Layout

if TYPE_CHECKING:
    from lemmary.checks.runner import Runner

_LOOKED_AT = 300
"""Looking at every check of a large library would slow each run that has none to make."""


class HeadStart:
    """It goes by the dates of files. A wrong guess costs only time."""

    def __init__(self, root: Path, names: Sequence[str]) -> None:
        """`names` are those on the command line. None at all means every item."""
        self._root, self._names = root, names
        self._runner: Runner | None = None
        self._machine = ""

    def guess(self, layout: Layout) -> None:
        ids = [Path(name).stem for name in self._names] or islice(layout.checks, _LOOKED_AT)
        files = ((layout.checks[id], layout.items[id]) for id in ids if id in layout.checks)
        with suppress(OSError, Refusal):
            since = last_stored()
            due = (check for check, page in files if max(map(self._saved, (check, page))) > since)
            for check in islice(due, cores()):
                self._prepare(read_text(self._root / check))

    def execute(self, jobs: Iterable[Job]) -> Executed:
        if self._runner and self._machine != machine_digest():
            self.close()  # Its templates may hold modules that have changed since.
        return run_here(jobs, self._runner)

    def close(self) -> None:
        if self._runner:
            self._runner.close()
            self._runner = None

    def _saved(self, file: str) -> float:
        return os.path.getmtime(f"{self._root}/{file}")

    def _prepare(self, source: str) -> None:
        from lemmary.checks.runner import Runner

        if not self._runner:
            self._machine, self._runner = machine_digest(), Runner()
        self._runner.prepare(source)
