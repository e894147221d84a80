"""Running jobs on a Dask cluster. Each worker gives them to its own confined runner."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from typing import Any

import msgspec

from lemmary.cache import code_digest
from lemmary.checks.confinement import Protections, describe, protections
from lemmary.checks.installation import machine_digest
from lemmary.checks.job import Job
from lemmary.checks.jobs import CannotCheck
from lemmary.checks.results import Executed
from lemmary.checks.runner import Runner, not_run
from lemmary.model.evidence import CheckResult

SCHEDULER_PATIENCE_SECONDS = 15.0
WORKER_PATIENCE_SECONDS = 300.0
"""A cluster that grows on demand may be without a worker for this long."""
_JOBS_IN_FLIGHT_PER_THREAD = 4


class _Answer(msgspec.Struct):
    result: CheckResult
    machine: str
    protections: Protections


class Cluster:
    def __init__(self, address: str) -> None:
        self.address = address
        self._protections: set[Protections] = set()
        self._last_manned = 0.0

    def describe(self) -> list[str]:
        """The protections of the workers that have answered."""
        return sorted(f"On {self.address}: {describe(active)}" for active in self._protections)

    def execute(self, jobs: Iterable[Job]) -> Executed:
        machine, numbered = machine_digest(), enumerate(jobs)
        dask = _import_dask()
        with closing(self._connect(dask)) as client:
            self._last_manned = time.monotonic()
            running: dict[Any, tuple[int, Job]] = {}
            while True:
                room = _JOBS_IN_FLIGHT_PER_THREAD * self._threads(client) - len(running)
                drawn = list(islice(numbered, max(0, room)))
                if not drawn and not running:
                    return
                done = []
                with self._talking(), suppress(TimeoutError):
                    for index, job in drawn:
                        sent = msgspec.msgpack.encode(job)
                        future = client.submit(_run_on_worker, sent, _our_code(), pure=False)
                        running[future] = index, job
                    done = dask.wait(list(running), timeout=1, return_when="FIRST_COMPLETED").done
                for future in done:
                    yield from self._collect(future, running, machine)

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Dask has no one class for a broken connection.
            raise CannotCheck(f"The scheduler at {self.address} was lost: {error}") from None

    def _collect(self, future: Any, running: dict[Any, tuple[int, Job]], machine: str) -> Executed:
        index, job = running[future]
        try:
            answer = msgspec.msgpack.decode(future.result(timeout=5), type=_Answer)
        except TimeoutError:
            return  # The worker died holding the answer, and the scheduler runs the job again.
        except Exception as error:
            yield index, not_run(job, f"On the cluster: {type(error).__name__}: {error}"), False
        else:
            self._protections.add(answer.protections)
            yield index, answer.result, answer.machine == machine
        del running[future]

    def _connect(self, dask: Any) -> Any:
        try:
            return dask.Client(self.address, timeout=SCHEDULER_PATIENCE_SECONDS)
        except (OSError, ValueError) as error:
            raise CannotCheck(f"No scheduler answers at {self.address}: {error}") from None

    def _threads(self, client: Any) -> int:
        """How many jobs the cluster can run at once, and at least one, so that it sees demand."""
        with self._talking():
            threads: int = sum(client.nthreads().values())
        if threads:
            self._last_manned = time.monotonic()
        elif time.monotonic() - self._last_manned > WORKER_PATIENCE_SECONDS:
            waited = f"{WORKER_PATIENCE_SECONDS:g} s"
            raise CannotCheck(f"The scheduler at {self.address} has had no worker for {waited}.")
        return threads or 1


def _import_dask() -> Any:
    try:
        import distributed
    except ImportError:
        raise CannotCheck("A scheduler needs Dask: pip install distributed.") from None
    return distributed


def _our_code() -> str:
    return code_digest("checks", "model")


_runners: dict[str, Runner] = {}
_lock = threading.Lock()


def _run_on_worker(job: bytes, senders_code: str) -> bytes:
    if senders_code != _our_code():
        raise CannotCheck("The worker has another version of Lemmary. Install this one there.")
    # A worker outlives a run, and its templates must not outlive the packages that they loaded.
    machine = machine_digest()
    with _lock:
        if machine not in _runners:
            while _runners:
                _runners.popitem()[1].retire()
            _runners[machine] = Runner()
        runner = _runners[machine]
    result = runner.run(msgspec.msgpack.decode(job, type=Job))
    unchanged = machine if machine_digest() == machine else ""
    return msgspec.msgpack.encode(_Answer(result, unchanged, protections()))
