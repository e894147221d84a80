"""What keeps a stranger's code away from the machine that runs it."""

import sys

from msgspec import Struct


class Protections(Struct, frozen=True):
    landlock: int = 0
    """The version of Landlock's ABI; 0 where files are not confined."""
    seccomp: bool = False


class Access(Struct, frozen=True):
    """What a confined process may do, beyond loading the system's shared libraries."""

    readable: tuple[str, ...] = ()
    listable: tuple[str, ...] = ()
    """Folders whose names, and not whose files, may be read."""
    programs: bool = False
    """Whether it may run what it can read."""


def protections() -> Protections:
    """What this machine can enforce."""
    if sys.platform != "linux":
        return Protections()
    from lemmary.checks.confinement import landlock, seccomp

    return Protections(landlock.abi(), seccomp.available())


def describe(active: Protections | None = None) -> str:
    """One line that says which protections are active, and which are not."""
    active = active or protections()
    files = "files"
    calls = "sockets and processes"
    if active.landlock and active.seccomp:
        return (
            f"Checks are confined: {files} (Landlock ABI {active.landlock}), "
            f"{calls} (seccomp), clean environment."
        )
    if active.landlock:
        held, open_ = f"{files} (Landlock ABI {active.landlock})", f"{calls} (no seccomp)"
    elif active.seccomp:
        held, open_ = f"{calls} (seccomp)", f"{files} (no Landlock)"
    else:
        return (
            "Checks are NOT confined on this system: they get a clean environment and limits, "
            "but can reach your files and the network."
        )
    return f"Checks are only partly confined: {held}, clean environment. NOT confined: {open_}."
