"""The results of items' checks: from the cache where it is sound to reuse one, or else run."""

import os
import shutil
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from lemmary.cache import cache_dir, digest, load, store
from lemmary.checks.installation import machine_digest
from lemmary.checks.job import Code, Job
from lemmary.checks.jobs import NOT_RUN, Unrunnable, files_of, with_page
from lemmary.checks.shards import read_results
from lemmary.graph.dependencies import Dependencies
from lemmary.model.evidence import CheckResult
from lemmary.model.library import Library

if TYPE_CHECKING:
    from lemmary.checks.runner import Runner

Executed = Generator[tuple[int, CheckResult, bool], None, None]
"""Each job's position, its result, and whether it ran on an installation equal to this one."""

_SECONDS_BETWEEN_SAVES = 2.0
_INSTALLATIONS_KEPT = 16


@dataclass
class Account:
    """How the results came about."""

    ran: int = 0
    reused: int = 0
    by_key: dict[str, CheckResult] = field(default_factory=dict)
    """Those that are known to belong to their key."""


def run_here(jobs: Iterable[Job], runner: "Runner | None" = None) -> Executed:
    from lemmary.checks.runner import run_jobs  # A warm run does not pay for this import.

    with closing(run_jobs(jobs, runner=runner)) as finished:
        for index, result in finished:
            yield index, result, True


def check_items(
    library: Library,
    graph: Dependencies,
    ids: Iterable[str],
    *,
    cache: bool = True,
    progress: Callable[[int, int], None] | None = None,
    execute: Callable[[Iterable[Job]], Executed] = run_here,
    merge: Path | None = None,
    account: Account | None = None,
) -> dict[str, CheckResult]:
    """The result of each of `ids` that has a `.py` file.

    `merge`, or else $LEMMARY_RESULTS, names a folder of shards' results, and may raise
    `CannotCheck`. Without `cache`, everything runs.
    """
    wanted = [id for id in dict.fromkeys(ids) if id in library.checks]
    if not wanted:
        return {}
    folder = merge or os.environ.get("LEMMARY_RESULTS")
    merged = read_results(Path(folder), library.root) if folder and cache else {}
    tally = account or Account()
    machine = machine_digest()
    results: dict[str, CheckResult] = {}
    sent: list[tuple[str, str]] = []
    unsaved: dict[str, CheckResult] = {}

    def finish(id: str, result: CheckResult) -> None:
        results[id] = result
        if progress:
            progress(len(results), len(wanted))

    def jobs_to_run() -> Iterator[Job]:
        read: dict[str, Code] = {}
        for id in wanted:
            try:
                job = files_of(library, graph, id, read)
            except Unrunnable as error:
                finish(id, CheckResult(failures=(error.diagnostic,)))
                continue
            key = digest(machine, library.fingerprints[id], job)
            if cache and (result := merged.get(key) or _cached(machine, key)):
                tally.reused += 1
                tally.by_key[key] = result
                finish(id, result)
            else:
                sent.append((id, key))
                yield with_page(job, library.items[id])

    def save() -> None:
        # If a module was edited during the run, it is unknown which version a check saw.
        if unsaved and machine_digest() == machine:
            tally.by_key |= unsaved
            for key, result in unsaved.items():
                store(f"checks/{machine}/{key}", result)
        unsaved.clear()

    jobs = jobs_to_run()
    if first := next(jobs, None):
        saved = time.monotonic()
        try:
            with closing(execute(chain([first], jobs))) as finished:
                for index, result, same_installation in finished:
                    id, key = sent[index]
                    tally.ran += 1
                    finish(id, result)
                    if same_installation and all(d.code != NOT_RUN for d in result.failures):
                        unsaved[key] = result
                    if time.monotonic() - saved > _SECONDS_BETWEEN_SAVES:
                        save()
                        saved = time.monotonic()
        finally:
            save()
        _forget_old_installations()
    return {id: results[id] for id in wanted}


def last_stored() -> float:
    """When any result was last put in the cache."""
    return max(map(os.path.getmtime, Path(cache_dir(), "checks").glob("*")), default=0)


def _cached(machine: str, key: str) -> CheckResult | None:
    """A failure is stored only so that it displaces an earlier pass, and is never reused."""
    result = load(f"checks/{machine}/{key}", CheckResult)
    return result if result and result.passed else None


def _forget_old_installations() -> None:
    """Each upgrade of a package strands every result, so the cache would only ever grow."""
    with suppress(OSError):
        folders = sorted(Path(cache_dir(), "checks").iterdir(), key=os.path.getmtime)
        for folder in folders[:-_INSTALLATIONS_KEPT]:
            shutil.rmtree(folder, ignore_errors=True)
