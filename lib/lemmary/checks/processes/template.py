"""A fresh interpreter that forks one confined child for each order on its standard input.

It ends, with its child and its folder, on SIGTERM or when the caller's end of the pipe closes.
"""

import gc
import importlib
import os
import resource
import select
import signal
import sys
import time
from contextlib import suppress
from functools import partial
from typing import NoReturn

import msgspec

from lemmary.checks.confinement.cell import Cell, lower
from lemmary.checks.processes import editable, folders, preload
from lemmary.checks.processes.protocol import OUTPUT, SETUP, Ending, Order, Setup
from lemmary.checks.processes.watch import watch

_TIME_TO_TRACE = 0.5
_OPEN_FILES = 256


class Template:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.cell = Cell(setup.work, setup.access)
        self.loaded: set[str] = set()
        # Whatever an import prints goes to standard error, and not among the answers.
        self.orders, self.answers = os.dup(0), os.dup(1)
        os.dup2(nothing := os.open(os.devnull, os.O_RDONLY), 0)
        os.close(nothing)
        os.dup2(2, 1)
        lower(resource.RLIMIT_CORE, 0)
        lower(resource.RLIMIT_NOFILE, _OPEN_FILES)
        editable.install(setup.modules)
        self._load(setup.preload)  # While SIGTERM still ends the process at once.
        self.signals, self.wakeup = os.pipe()
        os.set_blocking(self.wakeup, False)
        signal.set_wakeup_fd(self.wakeup)
        for number in (signal.SIGCHLD, signal.SIGTERM):
            signal.signal(number, lambda *_: None)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())

    def serve(self) -> None:
        decode = msgspec.json.Decoder(Order).decode
        while True:
            if self._wait(None):
                if not (line := _read_line(self.orders)):
                    return
                self._answer(self._run(decode(line)))

    def _load(self, names: tuple[str, ...]) -> None:
        if not self.loaded.issuperset(names):
            preload.load(names)
            importlib.import_module(preload.CHILD).rehearse()
            gc.freeze()  # A collection in a child would touch, and so copy, every inherited page.
            self.loaded.update(names)
            folders.empty(self.setup.work)
            self.cell.measure()

    def _run(self, order: Order) -> Ending:
        self._load(order.preload)
        output = os.open(f"{self.setup.folder}/{OUTPUT}", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        start = time.monotonic()
        if not (pid := os.fork()):
            self._become_child(order, output)
        os.close(output)
        try:
            excess = watch(partial(self._ended, pid), self.setup, order.limits)
            seconds = time.monotonic() - start
            if excess == "time":
                os.kill(pid, signal.SIGABRT)  # The child's fault handler writes where it was.
                self._ended(pid, _TIME_TO_TRACE)
        finally:
            for kill in (os.kill, os.killpg):
                with suppress(ProcessLookupError, PermissionError):
                    kill(pid, signal.SIGKILL)
            status = os.waitpid(pid, 0)[1]
        return Ending(os.waitstatus_to_exitcode(status), seconds, excess)

    def _become_child(self, order: Order, output: int) -> NoReturn:
        try:
            os.setpgid(0, 0)
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            os.dup2(output, 1)
            os.dup2(output, 2)
            for descriptor in (output, self.orders, self.answers, self.signals, self.wakeup):
                os.close(descriptor)
            confine = partial(self.cell.enter, order.limits.check_memory_mb << 20)
            if order.command:
                confine()
                os.execve(order.command[0], order.command, os.environ | order.environment)
            sys.modules[preload.CHILD].run(self.setup.folder, confine)
        except BaseException as error:
            os.write(2, f"{type(error).__name__}: {error}\n".encode(errors="replace"))
        finally:
            os._exit(1)

    def _ended(self, pid: int, seconds: float) -> bool:
        """Wait for the child to end. It is not reaped, so its number stays safe to signal."""
        deadline = time.monotonic() + seconds
        while not os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            if (left := deadline - time.monotonic()) <= 0:
                return False
            if self._wait(left):
                sys.exit()  # No order comes while a child runs, so the caller has gone.
        return True

    def _wait(self, seconds: float | None) -> bool:
        """Sleep until a signal comes or the caller's pipe is ready, and say if the pipe is."""
        ready = select.select([self.orders, self.signals], [], [], seconds)[0]
        if self.signals in ready and signal.SIGTERM in os.read(self.signals, 512):
            sys.exit()
        return self.orders in ready

    def _answer(self, ending: Ending) -> None:
        os.write(self.answers, msgspec.json.encode(ending) + b"\n")


def _read_line(pipe: int) -> bytes:
    line = b""
    while not line.endswith(b"\n"):
        if not (more := os.read(pipe, 1 << 16)):
            return b""
        line += more
    return line


def main() -> None:
    with open(f"{sys.argv[1]}/{SETUP}", "rb") as file:
        setup = msgspec.json.decode(file.read(), type=Setup)
    try:
        Template(setup).serve()
    except (SystemExit, BrokenPipeError):
        pass
    finally:
        folders.remove(setup.folder)
    os._exit(0)  # Taking sympy apart would take longer than many checks.
