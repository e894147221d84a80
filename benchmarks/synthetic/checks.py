"""The same small assertion, as an item with its check or as a file for pytest."""

from collections.abc import Sequence
from pathlib import Path

from benchmarks.templating import render, write


def write_check(root: Path, id: str, package: str, n: int, deps: Sequence[str] = ()) -> None:
    write(root / f"items/{id}.md", render("checked.md", n=n, deps=deps))
    write(root / f"items/{id}.py", render("check.py", package=package, n=n, lemmary=True))


def write_test(folder: Path, package: str, n: int) -> None:
    write(folder / f"test_{n}.py", render("check.py", package=package, n=n, lemmary=False))
