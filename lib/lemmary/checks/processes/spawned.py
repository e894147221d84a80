"""A child that is a new interpreter, for systems that cannot fork."""

import os
import sys
import threading

from lemmary.checks.processes import child, preload


def main() -> None:
    folder, *modules = sys.argv[1:]
    caller = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_end_with, args=(caller,), daemon=True).start()
    preload.load(tuple(modules))
    child.run(folder, confine=lambda: None)


def _end_with(caller: int) -> None:
    os.read(caller, 1)
    os._exit(1)
