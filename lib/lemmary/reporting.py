"""An assessment as text for a terminal, as JSON, or as GitHub annotations."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from stat import S_ISLNK, S_ISREG

from msgspec import json

from lemmary.assessment import Assessment
from lemmary.model.diagnostic import Diagnostic, Refusal
from lemmary.model.verdict import STATUSES
from lemmary.reading.files import read_bytes

MOST_OF_A_KIND = {"error": 20, "warning": 3}
CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# GitHub's runner obeys a log line that opens with `::`, even indented, or that holds `##[`.
WORKFLOW_COMMAND = re.compile(r"(?m)^([^\S\n]*+:)(?=:)|(##)(?=\[)")


def shown_path(root: Path, file: str) -> str:
    """The file as the user would type it: from the working folder when it lies under it."""
    return f"{_shown_root(root, os.getcwd())}/{file}".removeprefix("./").rstrip("/") or "."


@lru_cache(maxsize=8)
def _shown_root(root: Path, here: str) -> str:
    absolute = Path(os.path.abspath(root))
    return (absolute.relative_to(here) if absolute.is_relative_to(here) else root).as_posix()


def inert(text: str) -> str:
    """Text that can neither drive a terminal nor command a CI runner."""
    return WORKFLOW_COMMAND.sub(lambda match: match[0] + " ", CONTROL.sub("\ufffd", text))


def describe(root: Path, finding: Diagnostic) -> str:
    """The code, the place, the line itself, and what to do."""
    return describe_all(root, [finding])[0]


def _block(root: Path, finding: Diagnostic, source: Sequence[bytes]) -> str:
    place = shown_path(root, finding.file) + f":{finding.line}" * bool(finding.file)
    quoted = source[finding.line - 1 : finding.line] if finding.code != "encoding" else ()
    details = "".join(
        f"\n  {line}" for line in (*map(_excerpt, quoted), *finding.message.split("\n")) if line
    )
    return inert(f"{finding.severity}[{finding.code}] {place}{details}")


def describe_all(root: Path, found: Iterable[Diagnostic], summarise: bool = False) -> list[str]:
    """Warnings first, so that the errors end up next to the prompt."""
    counts: Counter[tuple[str, str]] = Counter()
    real, blocks = cache(os.path.realpath), []
    lines = lru_cache(maxsize=1)(partial(_quotable_lines, os.path.join(real(root), ""), real))
    for finding in sorted(found, key=lambda finding: finding.severity == "error"):
        counts[kind := (finding.severity, finding.code)] += 1
        if not summarise or counts[kind] <= MOST_OF_A_KIND[finding.severity]:
            source = () if finding.code == "symbolic-link" else lines(finding.file)
            blocks.append(_block(root, finding, source))
    for (severity, code), count in counts.items():
        if summarise and (more := count - MOST_OF_A_KIND[severity]) > 0:
            blocks.append(f"{severity}[{code}] {more:,} more; `lemmary check --all` lists them.")
    return blocks


def summary(assessment: Assessment) -> str:
    statuses = Counter(verdict.status for verdict in assessment.verdicts.values())
    tally = ", ".join(f"{statuses[status]:,} {status}" for status in STATUSES if statuses[status])
    errors = len(assessment.errors)
    return (
        f"{counted(len(assessment.verdicts), 'item')}{': ' * bool(tally)}{tally}. "
        f"{counted(errors, 'error')}, {counted(len(assessment.diagnostics) - errors, 'warning')}."
    )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def as_json(assessment: Assessment) -> str:
    root = assessment.library.root
    diagnostics = [
        {
            "severity": finding.severity,
            "code": finding.code,
            "file": shown_path(root, finding.file),
            "line": finding.line,
            "message": finding.message,
            "item": finding.item or None,
        }
        for finding in assessment.diagnostics
    ]
    items = {
        id: {
            "status": verdict.status,
            "kind": assessment.library.items[id].kind,
            "title": assessment.library.items[id].title.source(),
            "deps": assessment.graph.deps[id],
            "blocked_by": verdict.blocked_by or None,
            "check": verdict.check,
            "reviews": verdict.reviews,
        }
        for id, verdict in assessment.verdicts.items()
    }
    return json.encode({"diagnostics": diagnostics, "items": items}).decode()


def annotation(root: Path, finding: Diagnostic) -> str:
    def data(text: str) -> str:
        return inert(text).replace("%", "%25").replace("\n", "%0A")

    def value(text: str) -> str:
        return data(text).replace(":", "%3A").replace(",", "%2C")

    file = value(shown_path(root, finding.file))
    properties = f"file={file},line={finding.line},title={value(finding.code)}"
    return f"::{finding.severity} {properties}::{data(finding.message)}"


def _quotable_lines(root: str, real: Callable[[str], str], file: str) -> list[bytes]:
    # A check can name any file in its failure; only the library's own are quoted.
    folder, name = os.path.split(root + file)
    path = f"{real(folder)}{os.sep}{name}"
    with suppress(OSError, ValueError, Refusal):
        if S_ISLNK(mode := os.lstat(path).st_mode):
            mode = os.stat(path := real(path)).st_mode
        if S_ISREG(mode) and path.startswith(root):
            return read_bytes(path).splitlines()
    return []


@lru_cache(maxsize=1)
def _excerpt(line: bytes) -> str:
    text = line.decode("utf-8-sig", "replace").strip()
    return "" if text == "---" else text if len(text) <= 160 else f"{text[:100]} … {text[-55:]}"
