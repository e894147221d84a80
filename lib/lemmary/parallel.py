"""Spread pure work over the cores, in forks that inherit the library without copying it."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from lemmary.progress import progress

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
    label: str = "",
) -> Callable[[], list[R]]:
    """Start `work` on consecutive batches of at least `least` tasks, up to `rounds` batches a core.

    The function returned joins in, and gives each batch's result. With `apart` it only waits, so
    that this process stays fit to fork. With a `label`, it shows progress while it works.
    """
    workers = cores() if can_fork() else 1
    count = min(max(1, len(tasks) // least), workers * rounds, MOST_BATCHES, len(tasks))

    def start(turn: int) -> int:
        return len(tasks) * turn // count

    def take(turns: Iterable[int], label: str = "") -> dict[int, R]:
        done = {}
        with progress(label) as advance:
            for turn in turns:
                advance(start(turn), len(tasks))
                done[turn] = work(list(tasks[start(turn) : start(turn + 1)]))
        return done

    forks = min(count, workers) - (not apart)
    if forks < 1 or not can_fork():
        return lambda: list(take(range(count), label).values())
    # Each byte is a batch, and goes to whichever process is free first.
    deck, dealer = os.pipe()
    os.write(dealer, bytes(range(count)))
    os.close(dealer)

    def draw(label: str = "") -> dict[int, R]:
        return take(map(ord, iter(partial(os.read, deck, 1), b"")), label)

    others = [meanwhile(draw) for _ in range(forks)]

    def results() -> list[R]:
        try:
            done = {} if apart else draw(label)
            for other in others:
                done |= other()
        finally:
            os.close(deck)
        # What a fork took with it when it failed is done again here, where a fault is reported.
        done |= take([turn for turn in range(count) if turn not in done])
        return [done[turn] for turn in range(count)]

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
