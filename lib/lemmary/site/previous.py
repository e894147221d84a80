"""The pages of the last build that are still in the site's folder, untouched."""

import os
import shutil
from collections.abc import Container
from pathlib import Path

from lemmary import cache
from lemmary.site.addresses import ASSETS

FOLDERS = ("items", "library", ASSETS)
ASIDE = ".lemmary-previous"
"""Whoever empties the site's folder leaves hidden entries alone."""

Record = tuple[str, int, int, int]
"""What a file was made from, then its size, inode and time of last change."""


def record(path: str, key: str) -> Record:
    status = os.lstat(path)
    return key, status.st_size, status.st_ino, status.st_ctime_ns


class Previous:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = f"sites/{cache.digest(str(folder.resolve()))}"
        self.records: dict[str, Record] = {}

    def set_aside(self) -> None:
        """Before the folder is emptied."""
        aside = self.folder / ASIDE
        shutil.rmtree(aside, ignore_errors=True)
        for number, name in enumerate(FOLDERS):
            path = self.folder / name
            if path.is_dir() and not path.is_symlink() and not path.parent.is_symlink():
                aside.mkdir(exist_ok=True)
                path.rename(aside / str(number))

    def bring_back(self, wanted: Container[str]) -> None:
        """After it was emptied. Only files that are wanted, and are as we left them, remain."""
        stored = cache.load(self.name, dict[str, Record]) or {}
        for number, name in enumerate(FOLDERS):
            if (path := self.folder / ASIDE / str(number)).is_dir():
                (self.folder / name).parent.mkdir(exist_ok=True)
                path.rename(self.folder / name)
                self._sift(name, stored, wanted)
        shutil.rmtree(self.folder / ASIDE, ignore_errors=True)

    def _sift(self, folder: str, stored: dict[str, Record], wanted: Container[str]) -> bool:
        """Returns whether anything is left."""
        left = False
        for entry in list(os.scandir(f"{self.folder}/{folder}")):
            name = f"{folder}/{entry.name}"
            if entry.is_dir(follow_symlinks=False):
                left |= self._sift(name, stored, wanted)
            elif name in wanted and (old := stored.get(name)) and old == record(entry.path, old[0]):
                self.records[name], left = old, True
            else:
                os.unlink(entry.path)
        if not left:
            os.rmdir(f"{self.folder}/{folder}")
        return left

    def holds(self, name: str, key: str | None) -> bool:
        return name in self.records and self.records[name][0] == key

    def remember(self, records: dict[str, Record]) -> None:
        cache.store(self.name, self.records | records)
