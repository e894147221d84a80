"""Confinement, prepared once by a template, and entered by each of its children."""

import os
import resource
import sys
from collections.abc import Callable
from functools import partial

from lemmary.checks.confinement import Access

if sys.platform == "linux":
    from lemmary.checks.confinement import kernel, landlock, seccomp

_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/dev/zero", "/dev/random", "/dev/urandom"),
)


class Cell:
    def __init__(self, folder: str, access: Access) -> None:
        self._template = os.getpid()
        self._inherited = 0
        self._locks: list[Callable[[], object]] = []
        if sys.platform != "linux":
            return
        kernel.drop_privileges()
        self._locks.append(kernel.die_with_parent())
        if landlock.abi():
            read = landlock.READ | (landlock.EXECUTE if access.programs else 0)
            grants = [(path, read) for path in (*_SYSTEM, *access.readable)]
            grants += [(path, landlock.LIST) for path in access.listable]
            grants += [(folder, landlock.WRITE), (os.devnull, landlock.WRITE)]
            rules = landlock.ruleset(grants)
            self._locks += [landlock.enforcer(rules), partial(os.close, rules)]
        if seccomp.available():
            self._locks.append(seccomp.enforcer(seccomp.compile_filter(programs=access.programs)))

    def measure(self) -> None:
        """Note the memory that children inherit, which does not count against their limit."""
        if sys.platform == "linux":
            with open("/proc/self/statm", "rb") as sizes:
                self._inherited = int(sizes.read().split()[0]) * resource.getpagesize()

    def enter(self, memory: int) -> None:
        """Confine this process for good, or raise. It must have one thread."""
        lower(resource.RLIMIT_FSIZE, memory)
        if sys.platform == "linux":
            lower(resource.RLIMIT_AS, self._inherited + memory)
        for lock in self._locks:
            lock()
        if os.getppid() != self._template:
            os._exit(1)


def lower(kind: int, limit: int) -> None:
    hard = resource.getrlimit(kind)[1]
    limit = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
    resource.setrlimit(kind, (limit, limit))
