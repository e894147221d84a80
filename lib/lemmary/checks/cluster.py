"""Running jobs on a Dask cluster. Each worker gives them to its own confined runner."""

import threading
from collections.abc import Iterable
from contextlib import closing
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

PATIENCE_SECONDS = 30.0
"""How long to wait for a scheduler to answer, and for a cluster to have a worker."""
_JOBS_IN_FLIGHT_PER_THREAD = 4


class _Answer(msgspec.Struct):
    result: CheckResult
    machine: str
    protections: Protections


class Cluster:
    def __init__(self, address: str) -> None:
        self.address = address
        self._protections: set[Protections] = set()

    def describe(self) -> list[str]:
        """The protections of the workers that have answered."""
        return sorted(f"On {self.address}: {describe(active)}" for active in self._protections)

    def execute(self, jobs: Iterable[Job]) -> Executed:
        machine, numbered = machine_digest(), enumerate(jobs)
        dask = _import_dask()
        with closing(self._connect(dask)) as client:
            running: dict[Any, tuple[int, Job]] = {}
            while True:
                room = _JOBS_IN_FLIGHT_PER_THREAD * self._threads(client) - len(running)
                for index, job in islice(numbered, max(0, room)):
                    sent = msgspec.msgpack.encode(job)
                    future = client.submit(_run_on_worker, sent, _our_code(), pure=False)
                    running[future] = index, job
                if not running:
                    return
                try:
                    done = dask.wait(list(running), timeout=1, return_when="FIRST_COMPLETED").done
                except TimeoutError:
                    continue
                for future in done:
                    yield from self._collect(future, running, machine)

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
            return dask.Client(self.address, timeout=PATIENCE_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise CannotCheck(f"No scheduler answers at {self.address}: {error}") from None

    def _threads(self, client: Any) -> int:
        try:
            if not (threads := sum(client.nthreads().values())):
                client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
            return threads or 1
        except TimeoutError:
            problem = f"has had no worker for {PATIENCE_SECONDS:g} s"
        except Exception as error:
            problem = f"was lost ({type(error).__name__})"
        raise CannotCheck(f"The scheduler at {self.address} {problem}.")


def _import_dask() -> Any:
    try:
        import distributed
    except ImportError:
        raise CannotCheck('A scheduler needs Dask: pip install "lemmary[dask]".') from None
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
