"""Spread pure work over the cores, in forks that inherit the library without copying it."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_inherited: Any = None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def can_fork() -> bool:
    """Only on Linux, and only while no other thread, Python's or V8's, can hold a lock."""
    alone = threading.active_count() == 1 and "py_mini_racer" not in sys.modules
    return sys.platform == "linux" and alone


def spread(
    work: Callable[[list[T]], R],
    tasks: Sequence[T],
    least: int,
    rounds: int = 1,
    apart: bool = False,
) -> list[R]:
    """`work` on consecutive batches of at least `least` tasks, up to `rounds` batches a core.

    With `apart`, even a single batch goes to a fork, so that this process stays fit to fork.
    """
    global _inherited
    count = max(1, min(len(tasks) // least, cores() * rounds if cores() > 1 else 1))
    if not tasks or not can_fork() or (count == 1 and not apart):
        return [work(list(tasks))] if tasks else []
    import multiprocessing  # A warm run forks nothing, and does not pay for these imports.
    from concurrent.futures import ProcessPoolExecutor

    bounds = [len(tasks) * index // count for index in range(count + 1)]
    _inherited = (work, tasks)
    try:
        context = multiprocessing.get_context("fork")
        with ProcessPoolExecutor(min(count, cores()), mp_context=context) as pool:
            return list(pool.map(_batch, bounds, bounds[1:]))
    finally:
        _inherited = None


def _batch(start: int, end: int) -> Any:
    work, tasks = _inherited
    return work(list(tasks[start:end]))


def meanwhile(work: Callable[[], R]) -> Callable[[], R]:
    """Start `work` in a fork, with no thread here that would rule out further forks.

    The function returned waits for its result. It does the work itself if no fork did.
    """
    if not can_fork():
        return work
    import multiprocessing

    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def send() -> None:
        receiver.close()  # Or a killed caller would leave this fork writing for ever.
        with suppress(BaseException):  # The caller then meets the same fault, and reports it.
            sender.send(work())

    with sender:
        (fork := context.Process(target=send, daemon=True)).start()

    def result() -> R:
        with receiver, suppress(EOFError):
            answer: R = receiver.recv()
            fork.join()
            return answer
        return work()

    return result


@contextmanager
def without_collection() -> Iterator[None]:
    """The model has no cycles, and collecting would walk its million objects again and again."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # This moves everything to the oldest generation without looking at it.
        gc.freeze()
        gc.unfreeze()
        if enabled:
            gc.enable()
