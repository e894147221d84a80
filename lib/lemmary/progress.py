"""Long work shows a bar on a terminal, and nothing in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import Any

PATIENCE_SECONDS = 0.5


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function to call with the work done and the total. With no label, no bar."""
    due = monotonic() + PATIENCE_SECONDS
    bar: Any = None

    def advance(done: int, total: int) -> None:
        nonlocal bar, due
        if not label or monotonic() < due or not sys.stderr.isatty():
            return
        if bar is None:
            from rich.console import Console
            from rich.progress import MofNCompleteColumn, Progress

            columns = (*Progress.get_default_columns(), MofNCompleteColumn())
            console = Console(stderr=True)
            bar = Progress(*columns, console=console, transient=True, auto_refresh=False)
            stack.enter_context(bar).add_task(label)
        bar.update(bar.task_ids[0], completed=done, total=total, refresh=True)
        due = monotonic() + 0.1

    with ExitStack() as stack:
        yield advance
