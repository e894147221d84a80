"""The caller's side of one place where children run, one after another."""

import os
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from typing import IO

import msgspec
from msgspec.structs import replace

from lemmary.checks.confinement import Access
from lemmary.checks.processes import folders
from lemmary.checks.processes.environment import clean_environment, python_running
from lemmary.checks.processes.protocol import OUTPUT, SETUP, Ending, Order, Setup
from lemmary.checks.processes.watch import watch

CAN_FORK = hasattr(os, "fork") and hasattr(os, "waitid")


class SlotLost(Exception):
    """The template could not start, or died. That is no finding about any check."""


class Slot:
    """One thread calls `run` and `close`. Any thread may call `interrupt`."""

    def __init__(
        self, access: Access, modules: dict[str, dict[str, str]], work: str | None = None
    ) -> None:
        folder = os.path.realpath(tempfile.mkdtemp(prefix="lemmary-"))
        self.setup = Setup(folder, work or os.path.join(folder, "work"), access, modules)
        os.makedirs(self.setup.work, exist_ok=True)
        self._process: subprocess.Popen[bytes] | None = None
        self._starting = threading.Lock()
        self._interrupted = False

    def prepare(self, preload: tuple[str, ...] = ()) -> None:
        """Start the template, and do not wait for it."""
        if CAN_FORK and self._process is None:
            self.put(SETUP, msgspec.json.encode(replace(self.setup, preload=preload)))
            command = [*python_running("lemmary.checks.processes.template"), self.setup.folder]
            with tempfile.TemporaryFile() as log:
                self._log = os.dup(log.fileno())
                self._start(command, {}, stdout=subprocess.PIPE, stderr=log)

    def run(self, order: Order) -> Ending:
        if not CAN_FORK:
            return self._run_in_new_process(order)
        self.prepare()
        return msgspec.json.decode(self._ask(order), type=Ending)

    def put(self, name: str, content: bytes) -> None:
        with open(f"{self.setup.folder}/{name}", "wb") as file:
            file.write(content)

    def take(self, name: str, limit: int) -> bytes:
        """Up to `limit` bytes of a file in the slot's folder, which is then removed."""
        path = f"{self.setup.folder}/{name}"
        try:
            size = min(os.stat(path).st_size, limit)
        except FileNotFoundError:
            return b""
        content = b""
        if size:
            with open(path, "rb") as file:
                content = file.read(size)
        os.unlink(path)
        return content

    def interrupt(self) -> None:
        with self._starting:
            self._interrupted = True
            if self._process:
                self._process.terminate()

    def close(self) -> None:
        self.interrupt()
        if self._process:
            self._process.communicate()
            if CAN_FORK:
                os.close(self._log)
        folders.remove(self.setup.folder)

    def _start(
        self, command: list[str], more: dict[str, str], stdout: int | IO[bytes], stderr: IO[bytes]
    ) -> subprocess.Popen[bytes]:
        with self._starting:
            if self._interrupted:
                raise SlotLost("The run was interrupted.")
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=stdout,
                stderr=stderr,
                cwd=self.setup.work,
                env=clean_environment(self.setup.work) | more,
                start_new_session=True,
            )
            return self._process

    def _ask(self, order: Order) -> bytes:
        assert self._process and self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            self._process.stdin.write(msgspec.json.encode(order) + b"\n")
            self._process.stdin.flush()
        if answer := self._process.stdout.readline():
            return answer
        status = self._process.wait()
        last_words = os.pread(self._log, 1 << 16, 0).decode(errors="replace").strip()
        raise SlotLost(f"Its template process ended with status {status}. {last_words}".strip())

    def _run_in_new_process(self, order: Order) -> Ending:
        python = python_running("lemmary.checks.processes.spawned")
        command = list(order.command) or [*python, self.setup.folder, *order.preload]
        start = time.monotonic()
        with open(f"{self.setup.folder}/{OUTPUT}", "ab") as output:
            process = self._start(command, order.environment, output, output)

        def ended(seconds: float) -> bool:
            with suppress(subprocess.TimeoutExpired):
                process.wait(seconds)
            return process.returncode is not None

        with process:
            try:
                excess = watch(ended, self.setup, order.limits)
            finally:
                process.kill()
        self._process = None
        return Ending(process.returncode, time.monotonic() - start, excess)
