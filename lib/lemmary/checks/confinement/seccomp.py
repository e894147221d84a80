"""seccomp: which system calls a process may make.

Landlock leaves open most sockets, a file's mode, owner and times, and other processes. The filter
lists what is allowed, so a call that a later kernel adds is refused too.
"""

import errno
import os
import struct
import sys
from array import array
from functools import cache

from lemmary.checks.confinement.kernel import Call, prepare, system_call
from lemmary.checks.confinement.system_calls import GUARDED, HARMLESS, MACHINES

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER, _MACHINE, _ARGUMENTS = 0, 4, 16
_SET_FILTER, _ASK_ACTION = 1, 2
_ALLOWED, _ERROR = 0x7FFF0000, 0x00050000
_FIRST_UNKNOWN_CALL = 451

_CLONE_THREAD = 0x00010000
_CLONE_NAMESPACES_OR_PARENT = 0x7E028000
_SOCK_STREAM, _AF_UNIX = 1, 1
_DESCRIPTOR_CONTROLS = (0, 1, 2, 3, 4, 1030)
"""Copying a descriptor, and its flags. Locks, leases and owners reach other processes."""
_DEVICE_CONTROLS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)
"""TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX and FIOCLEX."""

_OWN_PID = 0x7E57_AB1E
"""Stands for the process's id, which is known only after the fork."""

Program = list[bytes]


def _step(code: int, value: int, then: int = 0, otherwise: int = 0) -> bytes:
    return struct.pack("HBBI", code, then, otherwise, value)


_ALLOW = [_step(_RETURN, _ALLOWED)]
_REFUSE = [_step(_RETURN, _ERROR | errno.EPERM)]
# The C library tries an older call when it is told that a newer one does not exist.
_ABSENT = [_step(_RETURN, _ERROR | errno.ENOSYS)]


@cache
def available() -> bool:
    if os.uname().machine not in MACHINES or sys.maxsize < 2**32:
        return False
    try:
        system_call(_numbers()["seccomp"], _ASK_ACTION, 0, struct.pack("I", _ERROR))
    except OSError:
        return False
    return True


def compile_filter(*, programs: bool) -> bytes:
    """The filter. With `programs`, a process may start others, which cannot leave its group."""
    truncating_unwritten = (os.O_TRUNC, os.O_TRUNC | os.O_ACCMODE)
    open_mask = os.O_TRUNC | os.O_ACCMODE
    rules = dict.fromkeys(HARMLESS, _ALLOW) | {
        # Before ABI 3, Landlock lets a file that is opened for reading be emptied.
        "open": _if(1, truncating_unwritten, _REFUSE, _ALLOW, mask=open_mask),
        "openat": _if(2, truncating_unwritten, _REFUSE, _ALLOW, mask=open_mask),
        "fcntl": _if(1, _DESCRIPTOR_CONTROLS),
        "ioctl": _if(1, _DEVICE_CONTROLS),
        "kill": _if(0, (0, _OWN_PID)),
        "tgkill": _if(0, (_OWN_PID,)),
        "prlimit64": _if(0, (0,)),
        # One end of a datagram pair could be aimed at any named socket.
        "socketpair": _if(0, (_AF_UNIX,), _if(1, (_SOCK_STREAM,), mask=0xF)),
        "clone": _if(0, (_CLONE_THREAD,), mask=_CLONE_THREAD),
        "clone3": _ABSENT,
    }
    if programs:
        rules |= dict.fromkeys(("fork", "vfork", "execve"), _ALLOW)
        rules["clone"] = _if(0, (0,), mask=_CLONE_NAMESPACES_OR_PARENT)
    numbers = _numbers()
    by_number = {numbers[name]: rule for name, rule in rules.items() if name in numbers}
    ranges: list[tuple[int, Program]] = []
    for number in range(_FIRST_UNKNOWN_CALL):
        rule = by_number.get(number, _REFUSE)
        if not ranges or ranges[-1][1] != rule:
            ranges.append((number, rule))
    return b"".join(
        [
            _step(_LOAD, _MACHINE),
            _step(_IF_EQUAL, MACHINES[os.uname().machine][1], then=1),
            *_ABSENT,
            _step(_LOAD, _NUMBER),
            *_search([*ranges, (_FIRST_UNKNOWN_CALL, _ABSENT)]),
        ]
    )


def enforcer(compiled: bytes) -> Call:
    program = array("I", compiled)
    own_pid = [index for index, word in enumerate(program) if word == _OWN_PID]
    header = struct.pack("HP", len(compiled) // 8, program.buffer_info()[0])
    install = prepare(_numbers()["seccomp"], _SET_FILTER, 0, header)

    def enforce() -> int:
        for index in own_pid:
            program[index] = os.getpid()
        return install()

    return enforce


@cache
def _numbers() -> dict[str, int]:
    column = MACHINES[os.uname().machine][0]
    rows = (HARMLESS | GUARDED).items()
    return {name: number for name, row in rows if (number := row[column]) is not None}


def _if(
    argument: int,
    values: tuple[int, ...],
    then: Program = _ALLOW,
    otherwise: Program = _REFUSE,
    mask: int = 0,
) -> Program:
    """Test an argument's low 32 bits, which are all that the kernel reads of these."""
    load = [_step(_LOAD, _ARGUMENTS + 8 * argument), *([_step(_AND, mask)] if mask else [])]
    last = len(values) - 1 + len(otherwise)
    tests = [_step(_IF_EQUAL, value, then=last - n) for n, value in enumerate(values)]
    return [*load, *tests, *otherwise, *then]


def _search(ranges: list[tuple[int, Program]]) -> Program:
    """A binary search for the range that holds the call's number."""
    if len(ranges) == 1:
        return ranges[0][1]
    middle = len(ranges) // 2
    below = _search(ranges[:middle])
    split = _step(_IF_AT_LEAST, ranges[middle][0], then=len(below))
    return [split, *below, *_search(ranges[middle:])]
