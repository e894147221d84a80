"""From an exception to a finding that names the item, step, line, cause and case."""

import os
import re
from traceback import walk_tb
from types import FrameType, ModuleType

from lemmary.checks.api.errors import Failure, Place
from lemmary.checks.api.ledger import Ledger
from lemmary.checks.api.scopes import Scope
from lemmary.checks.api.values import is_a, show, show_all
from lemmary.model.diagnostic import Diagnostic

EXTRAS = {"z3": "z3-solver", "matplotlib": "matplotlib"}
LONGEST_MESSAGE = 4000


def diagnose(ledger: Ledger, error: BaseException, *, swallowed: bool = False) -> Diagnostic:
    frames = [f for f in walk_tb(error.__traceback__) if f[0].f_code.co_filename in ledger.files]
    trail = [(frame.f_code.co_filename, line) for frame, line in frames]
    _, scopes = ledger.raised.get(id(error), (error, ledger.scopes))
    check = ledger.running

    code, cause = _cause(error)
    if swallowed:
        code, cause = "swallowed-failure", f"A failure was caught and not raised again: {cause}"
    place = _place(ledger, error) or (trail[-1] if trail else None)
    file, line = place or (ledger.own.file, check.line if check else 1)

    lines = [cause, *_cases(scopes, frames[-1][0] if frames else None)]
    callers = [step for step in dict.fromkeys(reversed(trail)) if step != place]
    lines += [f"called from {file}:{line}" for file, line in callers[:5]]
    heading = ledger.job.item
    if check:
        steps = f"step{'s' * (len(check.steps) > 1)} {', '.join(check.steps)}"
        heading += f", {steps if check.steps else 'statement'}, check `{check.name}`"
    message = _reproducible(f"{heading}: " + "\n  ".join(lines))
    return Diagnostic(file, line, code, message, item=ledger.job.item)


def _cause(error: BaseException) -> tuple[str, str]:
    if isinstance(error, Failure):
        return error.code, error.message
    if isinstance(error, SystemExit):
        return "check-exit", f"It called sys.exit({show(error.code)}) before it had finished."
    if is_a(error, "_pytest.outcomes", "Skipped", "XFailed") or is_a(error, "unittest", "SkipTest"):
        return (
            "check-skipped",
            f"It asked to be skipped ({error}), and a skipped check shows nothing.",
        )
    if isinstance(error, ImportError):
        extra = EXTRAS.get(error.name or "")
        advice = f" Install it with `pip install {extra}`." if extra else ""
        return "missing-import", f"An import failed: {error}.{advice}"
    if isinstance(error, MemoryError):
        return "check-memory", "It used more memory than limits.check_memory_mb allows."
    if isinstance(error, SyntaxError):
        return "check-syntax", f"This is not valid Python: {error.msg}."
    try:
        text = str(error)
    except Exception:  # An author's `__str__`, or an integer with too many digits.
        text = ""
    return "check-error", f"It raised {type(error).__name__}{': ' * bool(text)}{text}"


def _place(ledger: Ledger, error: BaseException) -> Place | None:
    if isinstance(error, SyntaxError) and error.filename in ledger.files:
        return error.filename, error.lineno or 1
    return error.place if isinstance(error, Failure) else None


def _cases(scopes: list[Scope], frame: FrameType | None) -> list[str]:
    lines = [
        f"{'case: ' * (scope.kind == 'case')}{show_all(scope.values)}"
        for scope in scopes
        if scope.values
    ]
    # The number of a draw does not say what was drawn.
    if frame and any("draw" in scope.values for scope in scopes):
        lines += [
            f"{name} = {show(value)}"
            for name, value in frame.f_locals.items()
            if name[0] not in "@_."
            and not (callable(value) or isinstance(value, ModuleType))
            and not is_a(value, "numpy.random", "Generator")
        ]
    return lines


def _reproducible(message: str) -> str:
    """Without addresses and the working folder, which differ from run to run."""
    message = re.sub(r" at 0x[0-9a-fA-F]+", "", message.replace(os.path.join(os.getcwd(), ""), ""))
    message = message.encode(errors="backslashreplace").decode()
    return message if len(message) <= LONGEST_MESSAGE else f"{message[:LONGEST_MESSAGE]} …"
