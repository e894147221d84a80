"""What a child left behind, made into a result. All of it is a stranger's data."""

import re
import signal

import msgspec
from msgspec.structs import replace

from lemmary.checks.job import Job
from lemmary.checks.processes.protocol import RESULT_LIMIT_MB, Ending
from lemmary.model.diagnostic import Diagnostic
from lemmary.model.evidence import CheckResult
from lemmary.model.settings import Limits

_decode = msgspec.msgpack.Decoder(CheckResult).decode
_FRAME = re.compile(r'^  File "(.+)", line (\d{1,9}) in ', re.MULTILINE)
_TERMINAL_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_CODES = {
    "time": "check-timeout",
    "output": "check-output",
    "disk": "check-disk",
    "": "check-crash",
}


def result_of(job: Job, ending: Ending, report: bytes, output: bytes, trace: bytes) -> CheckResult:
    result = None if ending.excess or ending.status else _believable(job, report)
    if result is None:
        if cause := why_stopped(ending, job.limits):
            cause = f"The check {cause}."
        elif len(report) > RESULT_LIMIT_MB << 20:
            cause = f"The check's figures, tables and messages exceed {RESULT_LIMIT_MB} MB."
        elif report:
            cause = "The check sent back a result that is not about this item."
        else:
            cause = (
                f"The check's process exited with status {ending.status} before it had finished. "
                "A check must return, and not call os._exit."
            )
        file, line = _where(job, trace.decode(errors="replace"))
        failure = Diagnostic(file, line, _CODES[ending.excess], cause, item=job.item)
        result = CheckResult(failures=(failure,))
    return replace(result, output=as_text(output), seconds=ending.seconds)


def why_stopped(ending: Ending, limits: Limits) -> str:
    """The end of a sentence about a process that passed a limit or crashed; else nothing."""
    match ending.excess:
        case "time":
            return f"timed out after {limits.check_seconds:g} s (limits.check_seconds)"
        case "output":
            return f"wrote more than {limits.check_output_kb} KB of output (limits.check_output_kb)"
        case "disk":
            return (
                f"filled its folder with more than {limits.check_memory_mb} MB or 10,000 files "
                "(limits.check_memory_mb)"
            )
    if ending.status < 0:
        names = {number.value: number.name for number in signal.Signals}
        return f"crashed with {names.get(-ending.status, f'signal {-ending.status}')}"
    return ""


def as_text(output: bytes) -> str:
    return _TERMINAL_CONTROLS.sub("", output.decode(errors="replace"))


def _believable(job: Job, report: bytes) -> CheckResult | None:
    """The result, if it speaks only of this job's files, steps and formulas."""
    try:
        result = _decode(report)
    except (ValueError, RecursionError):
        return None
    files = {job.page, *(code.file for code in job.code.values())}
    if any(not 0 <= relation.formula < len(job.formulas) for relation in result.relations):
        return None
    own = job.code[job.item].file
    failures = [
        replace(
            failure if failure.file in files else replace(failure, file=own, line=1),
            message=_TERMINAL_CONTROLS.sub("", failure.message),
            severity="error",
            item=job.item,
        )
        for failure in result.failures
    ]
    # A result that does not pass must say why, or the build would stay green.
    return replace(result, failures=tuple(failures)) if failures or result.passed else None


def _where(job: Job, trace: str) -> tuple[str, int]:
    """The innermost line of the job's code in the fault handler's trace."""
    for path, line in _FRAME.findall(trace):
        for code in job.code.values():
            if f"/{path}".replace("\\", "/").endswith(f"/{code.file}"):
                return code.file, int(line)
    return job.code[job.item].file, 1
