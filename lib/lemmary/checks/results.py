"""The results of items' checks: from the cache where it is sound to reuse one, or else run."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from itertools import chain

from lemmary.cache import digest, load, store
from lemmary.checks.confinement import protections
from lemmary.checks.installation import installation
from lemmary.checks.job import Job
from lemmary.checks.jobs import Unrunnable, job_for
from lemmary.graph.dependencies import Dependencies
from lemmary.model.evidence import CheckResult
from lemmary.model.library import Library

Execute = Callable[[Iterable[Job]], Generator[tuple[int, CheckResult], None, None]]
_SECONDS_BETWEEN_SAVES = 2.0


def check_items(
    library: Library,
    graph: Dependencies,
    ids: Iterable[str],
    *,
    cache: bool = True,
    progress: Callable[[int, int], None] | None = None,
    execute: Execute | None = None,
    known: Mapping[str, CheckResult] | None = None,
    keys: dict[str, str] | None = None,
) -> dict[str, CheckResult]:
    """The result of each of `ids` that has a `.py` file.

    `execute` stands in for `run_jobs`. `known` holds results from elsewhere, by key. `keys`
    receives each item's key, unless the installation changed while its check ran.
    """
    wanted = [id for id in dict.fromkeys(ids) if id in library.checks]
    if not wanted:
        return {}
    results: dict[str, CheckResult] = {}
    keys = {} if keys is None else keys
    machine = machine_digest()
    sent: list[tuple[str, str]] = []
    unsaved: list[tuple[str, str]] = []

    def finish(id: str, result: CheckResult) -> None:
        results[id] = result
        if progress:
            progress(len(results), len(wanted))

    def jobs_to_run() -> Iterator[Job]:
        for id in wanted:
            try:
                job = job_for(library, graph, id)
            except Unrunnable as error:
                finish(id, CheckResult(failures=(error.diagnostic,)))
                continue
            key = digest(machine, library.fingerprints.get(id), job)
            result = known.get(key) if known else None
            if result := result or (load(f"checks/{key}", CheckResult) if cache else None):
                keys[id] = key
                finish(id, result)
            else:
                sent.append((id, key))
                yield job

    def save() -> None:
        # A module that was edited during the run leaves it unknown which version a check saw.
        if unsaved and machine_digest() == machine:
            for id, key in unsaved:
                keys[id] = key
                if results[id].passed:
                    store(f"checks/{key}", results[id])
        unsaved.clear()

    jobs = jobs_to_run()
    if first := next(jobs, None):
        saved = time.monotonic()
        try:
            with closing((execute or _run_here)(chain([first], jobs))) as finished:
                for index, result in finished:
                    finish(sent[index][0], result)
                    unsaved.append(sent[index])
                    if time.monotonic() - saved > _SECONDS_BETWEEN_SAVES:
                        save()
                        saved = time.monotonic()
        finally:
            save()
    return {id: results[id] for id in wanted}


def machine_digest() -> str:
    """The part of every key that is not the item's. A confined run vouches for more."""
    active = protections()
    return digest(installation().digest(), bool(active.landlock), active.seccomp)


def _run_here(jobs: Iterable[Job]) -> Generator[tuple[int, CheckResult], None, None]:
    from lemmary.checks.runner import run_jobs  # A warm run does not pay for this import.

    return run_jobs(jobs)
