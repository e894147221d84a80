"""Spread pure work over the cores, in forks that inherit the library without copying it."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

MOST_BATCHES = 256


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
) -> Callable[[], list[R]]:
    """Start `work` on consecutive batches of at least `least` tasks, up to `rounds` batches a core.

    The function returned joins in, and gives each batch's result. With `apart` it only waits, so
    that this process stays fit to fork.
    """
    most = min(cores() * rounds, MOST_BATCHES) if cores() > 1 and can_fork() else 1
    count = min(max(1, len(tasks) // least), most, len(tasks))

    def batch(turn: int) -> R:
        return work(list(tasks[len(tasks) * turn // count : len(tasks) * (turn + 1) // count]))

    forks = min(count, cores()) - (not apart)
    if forks < 1 or not can_fork():
        return lambda: list(map(batch, range(count)))
    # Each byte is a batch, and goes to whichever process is free first.
    turns, dealer = os.pipe()
    os.write(dealer, bytes(range(count)))
    os.close(dealer)

    def take_turns() -> dict[int, R]:
        return {turn[0]: batch(turn[0]) for turn in iter(partial(os.read, turns, 1), b"")}

    others = [meanwhile(take_turns) for _ in range(forks)]

    def results() -> list[R]:
        try:
            done = {} if apart else take_turns()
            for other in others:
                done |= other()
        finally:
            os.close(turns)
        # What a fork took with it when it failed is done again here, where a fault is reported.
        return [done[turn] if turn in done else batch(turn) for turn in range(count)]

    return results


def meanwhile(work: Callable[[], R]) -> Callable[[], R]:
    """Start `work` in a fork, with no thread here that would rule out further forks.

    The function returned waits for its result. It does the work itself if no fork did.
    """
    if not can_fork():
        return work
    import multiprocessing  # A warm run forks nothing, and does not pay for this import.

    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def send() -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Only the caller speaks of Ctrl-C.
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
