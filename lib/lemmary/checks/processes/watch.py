"""Holding a running child to its limits."""

import os
import time
from collections.abc import Callable

from lemmary.checks.processes import folders
from lemmary.checks.processes.protocol import OUTPUT, Excess, Setup
from lemmary.model.settings import Limits

_INTERVAL = 0.05


def watch(ended: Callable[[float], bool], setup: Setup, limits: Limits) -> Excess:
    """Return when the child has ended or passed a limit. `ended` waits up to so many seconds."""
    deadline = time.monotonic() + limits.check_seconds
    while True:
        over = ended(max(0.0, min(_INTERVAL, deadline - time.monotonic())))
        if os.stat(f"{setup.folder}/{OUTPUT}").st_size > limits.check_output_kb << 10:
            return "output"
        if over:
            return ""
        if time.monotonic() >= deadline:
            return "time"
        if folders.overflows(setup.work, limits.check_memory_mb << 20):
            return "disk"
