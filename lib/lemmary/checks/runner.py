"""Running jobs, each in a confined process of its own, on every core."""

import threading
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from queue import SimpleQueue

import msgspec

from lemmary.checks.installation import installation
from lemmary.checks.job import Job
from lemmary.checks.jobs import NOT_RUN
from lemmary.checks.processes import folders, preload
from lemmary.checks.processes.endings import result_of
from lemmary.checks.processes.protocol import JOB, OUTPUT, RESULT, RESULT_LIMIT_MB, TRACE, Order
from lemmary.checks.processes.slot import Slot, SlotLost
from lemmary.model.diagnostic import Diagnostic
from lemmary.model.evidence import CheckResult
from lemmary.parallel import cores

Finished = Generator[tuple[int, CheckResult], None, None]


class Runner:
    """Runs a job for each thread that asks, and keeps the templates warm in between."""

    def __init__(self) -> None:
        found = installation()
        self._access, self._modules = found.access(), found.modules
        self._idle: list[Slot] = []
        self._busy: set[Slot] = set()
        self._lock = threading.Lock()
        self._retired = self._closed = False

    def prepare(self, source: str) -> None:
        """Start one more template, with what code like this imports."""
        self._idle.append(slot := Slot(self._access, self._modules))
        slot.prepare(preload.wanted_by([source]))

    def run(self, job: Job) -> CheckResult:
        with self._lock:
            if self._closed:
                return not_run(job, "The run was interrupted.")
            slot = self._idle.pop() if self._idle else Slot(self._access, self._modules)
            self._busy.add(slot)
        reusable = False
        try:
            result = _run_in(slot, job)
            reusable = True
            return result
        except (SlotLost, OSError) as error:
            return not_run(job, str(error))
        finally:
            with self._lock:
                self._busy.remove(slot)
                if reusable := reusable and not self._retired:
                    self._idle.append(slot)
            if not reusable:
                slot.close()

    def retire(self) -> None:
        """Keep no template from now on, but let running jobs finish."""
        with self._lock:
            self._retired = True
            idle, self._idle = self._idle, []
        for slot in idle:
            slot.close()

    def close(self) -> None:
        """End every template, and with it any job that another thread is waiting for."""
        with self._lock:
            self._retired = self._closed = True
            for slot in (*self._idle, *self._busy):
                slot.interrupt()
        self.retire()


def run_jobs(
    jobs: Iterable[Job], *, workers: int | None = None, runner: Runner | None = None
) -> Finished:
    """Each job's position and result, as they finish. Jobs are drawn only a little ahead."""
    workers, runner = workers or cores(), runner or Runner()
    # The runner closes first, which releases the threads that the pool then waits for.
    with ThreadPoolExecutor(workers, "lemmary-check") as pool, closing(runner):
        done: SimpleQueue[Future[CheckResult]] = SimpleQueue()
        running: dict[Future[CheckResult], int] = {}
        numbered = enumerate(jobs)
        while True:
            for index, job in islice(numbered, 4 * workers - len(running)):
                running[future := pool.submit(runner.run, job)] = index
                future.add_done_callback(done.put)
            if not running:
                return
            future = done.get()
            yield running.pop(future), future.result()


def not_run(job: Job, reason: str) -> CheckResult:
    message = f"The check could not be run. {reason}"
    file = job.code[job.item].file
    return CheckResult(failures=(Diagnostic(file, 1, NOT_RUN, message, item=job.item),))


def _run_in(slot: Slot, job: Job) -> CheckResult:
    slot.put(JOB, msgspec.msgpack.encode(job))
    modules = preload.wanted_by(code.source for code in job.code.values())
    ending = slot.run(Order(job.limits, modules))
    slot.take(JOB, 0)
    folders.empty(slot.setup.work)
    return result_of(
        job,
        ending,
        report=slot.take(RESULT, (RESULT_LIMIT_MB << 20) + 1),
        output=slot.take(OUTPUT, job.limits.check_output_kb << 10),
        trace=slot.take(TRACE, 1 << 16),
    )
