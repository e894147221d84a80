"""A finding: what is wrong, where, and how to mend it."""

from typing import Literal

from msgspec import Struct

Severity = Literal["error", "warning"]


class Diagnostic(Struct, frozen=True, order=True):
    file: str
    """POSIX path from the library's root."""
    line: int
    code: str
    message: str
    severity: Severity = "error"
    item: str = ""
    """The item that the finding belongs to. An error here makes that item `failing`."""


class Refusal(Exception):
    """Input that cannot be used. The stage that knows the file makes a Diagnostic of it."""

    def __init__(self, code: str, message: str, line: int = 1) -> None:
        super().__init__(code, message, line)
        self.code = code
        self.message = message
        self.line = line

    def at(self, file: str, item: str = "") -> Diagnostic:
        return Diagnostic(file, self.line, self.code, self.message, item=item)
