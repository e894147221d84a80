"""A Pagefind index over stubs. It is built in the background, and kept while they are the same."""

import os
import shutil
import subprocess
import tempfile
from importlib.metadata import version
from pathlib import Path

from pagefind_bin import get_executable

from lemmary import cache

MEMORY = "/dev/shm"
MOST_FRAGMENTS = 100
"""Pagefind would write a file for each page; so many pages share one."""


class SearchFailed(RuntimeError):
    pass


class Index:
    def __init__(self, name: str, stubs: list[str], language: str) -> None:
        """`name` is the index's place in the cache."""
        self.name = name
        self.key = cache.digest(stubs, language, version("pagefind-bin"))
        self.stubs, self.language = stubs, language
        self.process: subprocess.Popen[bytes] | None = None
        stored = cache.load(name, tuple[str, dict[str, bytes]])
        self.files = stored[1] if stored and stored[0] == self.key else None

    def start(self) -> None:
        if self.files is not None or self.process:
            return
        memory = _in_memory(self.stubs)
        self.scratch = tempfile.TemporaryDirectory(prefix="lemmary-search-", dir=memory)
        for number, stub in enumerate(self.stubs):
            with open(f"{self.scratch.name}/{number:07d}.html", "wb") as file:
                file.write(stub.encode())
        options = ["--force-language", self.language, "--max-fragments", str(MOST_FRAGMENTS)]
        self.process = subprocess.Popen(
            [get_executable(), "--site", ".", "--silent", *options],
            cwd=self.scratch.name,
            env={k: v for k, v in os.environ.items() if not k.startswith("PAGEFIND_")},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def finish(self) -> dict[str, bytes]:
        """The index's files, by their paths within its folder."""
        self.start()
        if self.files is None:
            assert self.process
            with self.scratch as folder:
                output = self.process.communicate()[0].decode(errors="replace")
                if self.process.returncode:
                    raise SearchFailed(f"Pagefind could not build the search index: {output}")
                self.files = _needed(Path(folder, "pagefind"))
            cache.store(self.name, (self.key, self.files))
        return self.files


def _in_memory(stubs: list[str]) -> str | None:
    """Thousands of short-lived files are far cheaper there, but a container has little room."""
    # Each file takes whole pages, the index is as large again, and other shards may be running.
    room = 8 * sum(len(stub) + 4096 for stub in stubs) + (4 << 20)
    fits = os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > room
    return MEMORY if fits else None


def _needed(folder: Path) -> dict[str, bytes]:
    """All but Pagefind's own interfaces, and its engine for unknown languages."""
    paths = [path for path in folder.rglob("*") if path.is_file()]
    wanted = [p for p in paths if "-ui." not in p.name and "highlight" not in p.name]
    if sum(p.name.startswith("wasm.") for p in wanted) > 1:
        wanted = [p for p in wanted if not p.name.startswith("wasm.unknown")]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(wanted)}
