"""A folder that a stranger's code has written: it may be huge, deep, locked or full of links."""

import os
from contextlib import suppress

_MOST_ENTRIES = 10_000


def overflows(folder: str, limit: int) -> bool:
    """Whether it holds more than `limit` bytes, too many entries, or some that are hidden."""
    pending, entries = [folder], 0
    while pending:
        try:
            with os.scandir(pending.pop()) as listing:
                for entry in listing:
                    entries += 1
                    with suppress(FileNotFoundError):
                        limit -= entry.stat(follow_symlinks=False).st_size
                    if limit < 0 or entries > _MOST_ENTRIES:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return True
    return False


def empty(folder: str) -> None:
    """Remove all that is in it. Subfolders are moved to the top first, so depth is no obstacle."""
    while entries := list(os.scandir(folder)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry)
                continue
            os.chmod(entry, 0o700)
            for inner in list(os.scandir(entry)):
                if inner.is_dir(follow_symlinks=False):
                    os.chmod(inner, 0o700)
                os.rename(inner, os.path.join(folder, os.urandom(16).hex()))
            os.rmdir(entry)


def remove(folder: str) -> None:
    with suppress(FileNotFoundError):
        empty(folder)
        os.rmdir(folder)
