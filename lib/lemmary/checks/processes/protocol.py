"""What a slot, its template and the template's child tell each other."""

from typing import Literal

from msgspec import Struct

from lemmary.checks.confinement import Access
from lemmary.model.settings import Limits

SETUP, JOB, RESULT, OUTPUT, TRACE = "setup", "job", "result", "output", "trace"
"""Files in the slot's folder. A child holds some of them open, and can reach none by name."""

RESULT_LIMIT_MB = 32

Excess = Literal["", "time", "output", "disk"]


class Setup(Struct, frozen=True):
    folder: str
    work: str
    """The only folder that a child may write."""
    access: Access
    modules: dict[str, dict[str, str]] = {}
    """`Installation.modules`."""
    preload: tuple[str, ...] = ()
    """What to import before the first order comes."""


class Order(Struct, frozen=True):
    """Run the job in the slot's folder, or else `command`."""

    limits: Limits
    preload: tuple[str, ...] = ()
    command: tuple[str, ...] = ()
    environment: dict[str, str] = {}


class Ending(Struct, frozen=True):
    status: int
    """The exit status, or minus the signal that ended the process."""
    seconds: float = 0.0
    excess: Excess = ""
    """The limit that the process was stopped for passing."""
