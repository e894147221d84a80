"""The process in which one job runs."""

import faulthandler
import os
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import msgspec

from lemmary.checks.job import Code, Job
from lemmary.checks.processes.protocol import JOB, RESULT, TRACE
from lemmary.checks.session import run_job
from lemmary.model.settings import Limits

_decode = msgspec.msgpack.Decoder(Job).decode
_encode = msgspec.msgpack.Encoder().encode
_REHEARSALS = 10
_WRITE = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0)


def run(folder: str, confine: Callable[[], None]) -> NoReturn:
    """Only a result in its file says that the job finished: an exit status can be anyone's."""
    with open(f"{folder}/{JOB}", "rb", buffering=0) as file:
        job = _decode(file.read())
    report = os.open(f"{folder}/{RESULT}", _WRITE)
    faulthandler.enable(os.open(f"{folder}/{TRACE}", _WRITE))
    confine()
    lay_out(job)
    pid = os.getpid()
    result = _encode(run_job(job))
    # Where forks are not refused, a copy of this process can arrive here too.
    if os.getpid() == pid:
        os.write(report, result)
    os._exit(0)


def rehearse() -> None:
    """Run a job of our own in the template, until the interpreter has tuned itself to it.

    Each child would otherwise fill the same caches, and pay for a copy of every page they are on.
    """
    code = Code("rehearsal.py", Path(__file__).with_name("rehearsal.py.txt").read_text("utf-8"))
    job = _encode(Job("it", "it.md", {"it": code}, (), ("1.1",), {}, Limits()))
    for _ in range(_REHEARSALS):
        _encode(run_job(_decode(job)))


def lay_out(job: Job) -> None:
    """Write the data files into the working folder."""
    for name, content in job.data.items():
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
