"""Running a job inside this process, where a debugger can reach it."""

import tempfile
from contextlib import chdir
from pathlib import Path

from msgspec.structs import replace

from lemmary.checks.job import Job
from lemmary.checks.processes.child import lay_out
from lemmary.checks.session import run_job
from lemmary.model.evidence import CheckResult


def run_unconfined(job: Job, root: Path) -> tuple[CheckResult, list[BaseException]]:
    """The result, and the exceptions that failed it."""
    # A debugger finds source and sets breakpoints by a file's real path.
    prefix = f"{root.as_posix()}/"
    code = {name: replace(code, file=prefix + code.file) for name, code in job.code.items()}
    raised: list[BaseException] = []
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        lay_out(job)
        result = run_job(replace(job, code=code), raised.append)
    for error in raised:
        _end_traceback_in(error, {entry.file for entry in code.values()})
    failures = tuple(replace(d, file=d.file.removeprefix(prefix)) for d in result.failures)
    return replace(result, failures=failures), raised


def _end_traceback_in(error: BaseException, files: set[str]) -> None:
    """The debugger should open in the author's code, and not in the API that raised."""
    entry, last = error.__traceback__, None
    while entry:
        if entry.tb_frame.f_code.co_filename in files:
            last = entry
        entry = entry.tb_next
    if last:
        last.tb_next = None
