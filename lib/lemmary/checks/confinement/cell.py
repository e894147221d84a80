"""Confinement, prepared once by a template, and entered by each of its children."""

import os
import resource
import sys

from lemmary.checks.confinement import Access, protections

if sys.platform == "linux":
    from lemmary.checks.confinement import kernel, landlock, seccomp

_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/dev/zero", "/dev/random", "/dev/urandom"),
)


class Cell:
    def __init__(self, folder: str, access: Access) -> None:
        if sys.platform != "linux":
            return
        active = protections()
        read = landlock.READ | (landlock.EXECUTE if access.programs else 0)
        grants = [(path, read) for path in (*_SYSTEM, *access.readable)]
        grants += [(path, landlock.LIST) for path in access.listable]
        grants += [(folder, landlock.WRITE), (os.devnull, landlock.WRITE)]
        self._rules = landlock.ruleset(grants) if active.landlock else None
        self._filter = seccomp.compile_filter(programs=access.programs) if active.seccomp else None
        self._template = os.getpid()
        self._inherited = 0

    def measure(self) -> None:
        """Note the memory that children inherit, which does not count against their limit."""
        if sys.platform != "linux":
            return
        with open("/proc/self/statm", "rb") as sizes:
            self._inherited = int(sizes.read().split()[0]) * resource.getpagesize()

    def enter(self, memory: int) -> None:
        """Confine this process for good. It must have one thread."""
        lower(resource.RLIMIT_FSIZE, memory)
        if sys.platform != "linux":
            return
        lower(resource.RLIMIT_AS, self._inherited + memory)
        kernel.drop_privileges()
        kernel.die_with_parent()
        if os.getppid() != self._template:
            os._exit(1)
        if self._rules is not None:
            landlock.enforce(self._rules)
            os.close(self._rules)
        if self._filter is not None:
            seccomp.enforce(self._filter)


def lower(kind: int, limit: int) -> None:
    hard = resource.getrlimit(kind)[1]
    limit = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
    resource.setrlimit(kind, (limit, limit))
