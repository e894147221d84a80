"""The time and the memory that commands take."""

import os
import resource
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from threading import Timer

import psutil

SAMPLING_SECONDS = 0.05
LONGEST_SECONDS = 1800
ENVIRONMENT = {"NO_MKDOCS_2_WARNING": "1", "PYTHONDONTWRITEBYTECODE": ""}
"""Without bytecode, pytest would rewrite its tests on each run, and a checkout compile itself."""


class Failed(Exception):
    """The work was not done, so it has no figure."""


@dataclass(frozen=True)
class Figure:
    value: float
    unit: str = "s"
    cpu: float | None = None
    runs: int = 1


@dataclass(frozen=True)
class Command:
    words: Sequence[str | Path]
    folder: Path
    environment: dict[str, str] = field(default_factory=dict)

    @contextmanager
    def started(self) -> Iterator[subprocess.Popen[bytes]]:
        """Nothing that it starts outlives the block. A failure quotes the end of its output."""
        with tempfile.TemporaryFile() as log:
            process = subprocess.Popen(
                self.words,
                cwd=self.folder,
                env=os.environ | ENVIRONMENT | self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
            # A wait with a timeout polls, which would add up to 50 ms to a figure.
            deadline = Timer(LONGEST_SECONDS, process.kill)
            deadline.start()
            try:
                yield process
            except Failed as failure:
                log.seek(0)
                ending = log.read()[-400:].decode(errors="replace")
                raise Failed(f"{Path(self.words[0]).name} {failure}: {ending}") from None
            finally:
                deadline.cancel()
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()

    def run(self) -> None:
        with self.started() as process:
            _succeed(process)


def seconds(*commands: Command) -> Figure:
    """The wall and CPU time of these commands, one after another."""
    os.sync()  # What the last run wrote must not be flushed during this one.
    cpu, start = _cpu(), time.perf_counter()
    for command in commands:
        command.run()
    return Figure(time.perf_counter() - start, cpu=_cpu() - cpu)


def peak_memory(*commands: Command) -> Figure:
    """The largest sum of proportional set sizes. Sampling slows a run, so it is not timed."""
    peak = 0
    for command in commands:
        with command.started() as process:
            top = psutil.Process(process.pid)
            while process.poll() is None:
                peak = max(peak, sum(map(_memory, [top, *top.children(recursive=True)])))
                time.sleep(SAMPLING_SECONDS)
            _succeed(process)
    return Figure(peak / 1e6, "MB")


def size(folder: Path) -> Figure:
    return Figure(sum(p.stat().st_size for p in folder.rglob("*") if p.is_file()) / 1e6, "MB")


def repeated(measure: Callable[[], Figure], times: int, budget: float) -> Figure:
    """The median of so many runs, or of fewer once they have taken `budget` seconds."""
    figures = [measure()]
    while len(figures) < times and sum(figure.value for figure in figures) < budget:
        figures.append(measure())
    cpu = [figure.cpu for figure in figures if figure.cpu is not None]
    value = median(figure.value for figure in figures)
    return Figure(value, cpu=median(cpu) if cpu else None, runs=len(figures))


def _succeed(process: subprocess.Popen[bytes]) -> None:
    if process.wait():
        raise Failed(f"exited with {process.returncode}")


def _cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _memory(process: psutil.Process) -> int:
    with suppress(psutil.NoSuchProcess):
        try:
            return int(process.memory_full_info().pss)
        except psutil.AccessDenied:
            # A confined check hides its maps. Its resident size is an upper bound.
            return int(process.memory_info().rss)
    return 0
