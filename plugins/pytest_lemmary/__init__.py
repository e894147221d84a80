"""The pytest plugin: `pytest content/` runs a library's checks through Lemmary's runner.

Every pytest run loads this file, so it imports Lemmary only once it has met a library.
"""

import os
import re
from collections.abc import Generator
from functools import cache
from pathlib import Path

import pytest

_OPENS_AN_ITEM = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*---.*?^kind *:", re.DOTALL | re.MULTILINE)

Collectors = list[pytest.Collector]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("lemmary").addoption(
        "--lemmary-unconfined",
        action="store_true",
        help="Run checks inside pytest, with no confinement or limits, so that pdb works.",
    )


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, Collectors, Collectors]:
    """Displace the other collectors, which would import or doctest a stranger's file."""
    others = yield
    if root := _library_of(file_path.parent):
        from pytest_lemmary.nodes import collect

        return collect(root, file_path, parent) if file_path.suffix == ".py" else []
    return others


@pytest.hookimpl(tryfirst=True)
def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """Never a package, whose `__init__.py` pytest would import."""
    return pytest.Dir.from_parent(parent, path=path) if _library_of(path) else None


@cache
def _library_of(folder: Path) -> Path | None:
    """The root of the library whose `items/` is this folder, or holds it."""
    if folder.name == "items" and _holds_an_item(folder):
        return folder.parent
    return _library_of(folder.parent) if folder.parent != folder else None


def _holds_an_item(items: Path) -> bool:
    """Other projects have folders named `items` too, and their tests are not ours."""
    for folder, subfolders, files in os.walk(items):
        subfolders[:] = [name for name in subfolders if name != "items" and name[0] != "."]
        for name in files:
            path = Path(folder, name)
            if path.suffix.lower() in (".md", ".markdown") and path.is_file():
                with path.open("rb") as file:
                    if _OPENS_AN_ITEM.match(file.read(1 << 16)):
                        return True
    return False
