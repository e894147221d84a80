"""Landlock: which files a process may read, write and run."""

import os
import stat
import struct
from collections.abc import Iterable
from functools import cache

from lemmary.checks.confinement.kernel import Call, prepare, system_call

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1

EXECUTE, WRITE_FILE, READ_FILE, LIST = 1, 2, 4, 8
_REMOVE = 1 << 4 | 1 << 5
_MAKE = 1 << 7 | 1 << 8 | 1 << 12  # Folders, plain files and symbolic links.
_REFER, _TRUNCATE = 1 << 13, 1 << 14
READ = READ_FILE | LIST
WRITE = READ | WRITE_FILE | _REMOVE | _MAKE | _REFER | _TRUNCATE
_FOR_FILES = EXECUTE | WRITE_FILE | READ_FILE | _TRUNCATE

_RIGHTS_SINCE = {1: 13, 2: 14, 3: 15, 5: 16}
"""How many rights over files each version of the ABI knows."""


@cache
def abi() -> int:
    """The kernel's version of Landlock, or 0 if it is absent or switched off."""
    try:
        return system_call(_CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:
        return 0


def ruleset(grants: Iterable[tuple[str, int]]) -> int:
    """A descriptor of rules that forbid all but these rights beneath these paths."""
    known = (1 << max(count for since, count in _RIGHTS_SINCE.items() if since <= abi())) - 1
    tcp = 0b11 if abi() >= 4 else 0
    signals_and_abstract_sockets = 0b11 if abi() >= 6 else 0
    handled = struct.pack("QQQ", known, tcp, signals_and_abstract_sockets)
    rules = system_call(_CREATE_RULESET, handled, len(handled), 0)
    for path, rights in grants:
        try:
            place = os.open(path, os.O_PATH)
        except OSError:
            continue  # What cannot be reached needs no rule.
        if not stat.S_ISDIR(os.fstat(place).st_mode):
            rights &= _FOR_FILES
        system_call(_ADD_RULE, rules, _PATH_BENEATH, struct.pack("=Qi", rights & known, place), 0)
        os.close(place)
    return rules


def enforcer(rules: int) -> Call:
    return prepare(_RESTRICT_SELF, rules, 0)
