"""Calls into Linux that the standard library does not wrap."""

import ctypes
import os
import signal
import struct
from collections.abc import Callable
from functools import partial

_libc = ctypes.CDLL(None, use_errno=True)
_syscall, _prctl, _capget, _capset = _libc.syscall, _libc.prctl, _libc.capget, _libc.capset

_SET_PARENT_DEATH_SIGNAL = 1
_SET_DUMPABLE = 4
_SET_NO_NEW_PRIVILEGES = 38
_CAPABILITIES_V3 = 0x20080522
_CAP_DAC_READ_SEARCH = 1 << 2


Call = Callable[[], int]
"""A call with its arguments converted. A child pays for every page it touches, so the template
prepares what it can."""


def prepare(number: int, *arguments: object) -> Call:
    return partial(_syscall, *_words(number, *arguments))


def system_call(number: int, *arguments: object) -> int:
    return prepare(number, *arguments)()


def die_with_parent() -> Call:
    return partial(_prctl, *_words(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0))


def drop_privileges() -> None:
    """Leave root only its right to read, which it needs for a Python that another user owns."""
    header = ctypes.create_string_buffer(struct.pack("Ii", _CAPABILITIES_V3, 0))
    held = ctypes.create_string_buffer(24)
    _capget(header, held)
    kept = struct.unpack_from("I", held)[0] & _CAP_DAC_READ_SEARCH
    _capset(header, struct.pack("6I", kept, kept, 0, 0, 0, 0))
    _set(_SET_NO_NEW_PRIVILEGES, 1)
    # A crash must not start the system's core handler, which ignores RLIMIT_CORE.
    _set(_SET_DUMPABLE, 0)


def _set(option: int, value: int) -> None:
    _prctl(*_words(option, value, 0, 0, 0))


def _words(*arguments: object) -> list[object]:
    return [ctypes.c_long(a) if isinstance(a, int) else a for a in arguments]


def _checked(result: int, *_: object) -> int:
    if result < 0:
        error = ctypes.get_errno()
        raise OSError(error, os.strerror(error))
    return result


for _function in (_syscall, _prctl, _capget, _capset):
    _function.errcheck = _checked  # type: ignore[assignment]
