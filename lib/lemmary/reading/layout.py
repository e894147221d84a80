"""Which file under a library's root is what."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import normalize

from lemmary.model.diagnostic import Diagnostic

MARKDOWN = (".md", ".markdown")
INVALID_ID = re.compile(
    r"""[\s/\\|\[\]$#?%<>"'`&:*\0-\x1f\x7f\ud800-\udfff\ufdd0-\ufdef]|^\.|\.$"""
)
UNSAFE = re.compile(r"[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufdd0-\ufdef]")
SETTINGS, MACROS, BIBLIOGRAPHY = "lemmary.yml", "macros.tex", "references.bib"


def is_valid_id(name: str) -> bool:
    """Whether it is safe as a file name and in a URL."""
    return 0 < len(name) <= 200 and not INVALID_ID.search(name) and len(name.encode()) < 240


@dataclass
class Layout:
    """Every path is POSIX, from the root."""

    items: dict[str, str] = field(default_factory=dict)
    checks: dict[str, str] = field(default_factory=dict)
    data: dict[str, list[str]] = field(default_factory=dict)
    topics: list[str] = field(default_factory=list)
    """The Markdown under `library/`, categories included."""
    others: list[str] = field(default_factory=list)
    """Files outside `items/` and `reviews/` that are not topics."""
    problems: list[Diagnostic] = field(default_factory=list)


def survey(root: Path) -> Layout:
    layout, under_items = Layout(), []
    for file in sorted(_walk(root, layout.problems)):
        folder, _, name = file.rpartition("/")
        if name.lower() == "readme.md" and folder.partition("/")[0] in ("items", "library"):
            continue
        if file.startswith("items/"):
            under_items.append(file)
        elif file.startswith("library/") and file.lower().endswith(MARKDOWN):
            layout.topics.append(file)
        elif not file.startswith("reviews/"):
            layout.others.append(file)
    for file in layout.others:
        meant = file.lower().replace(".yaml", ".yml")
        if file != meant and meant in (SETTINGS, MACROS, BIBLIOGRAPHY):
            message = f"This file is not read. Name it {meant}."
            layout.problems.append(Diagnostic(file, 1, "misnamed-file", message))
    _drop_twin_topics(layout)
    _sort_items(root, under_items, layout)
    return layout


def _walk(root: Path, problems: list[Diagnostic]) -> Iterator[str]:
    real, folders = root.resolve(), [""]
    while folders:
        folder = folders.pop()
        try:
            entries = list(os.scandir(root / folder))
        except OSError as error:
            message = f"The folder cannot be read: {error.strerror}."
            problems.append(Diagnostic(folder.rstrip("/"), 1, "unreadable", message))
            continue
        for entry in entries:
            file = folder + entry.name
            if entry.name[0] == "." or entry.name == "__pycache__":
                continue
            if entry.is_symlink() and not _stays_inside(entry.path, real):
                message = "A symbolic link may only name a file in the library. Copy it in instead."
                problems.append(Diagnostic(_printable(file), 1, "symbolic-link", message))
            elif UNSAFE.search(entry.name):
                message = "The name holds a control character, or is not UTF-8. Rename it."
                problems.append(Diagnostic(_printable(file), 1, "bad-id", message))
            elif entry.is_dir():
                folders.append(file + "/")
            elif entry.is_file():
                yield file


def _stays_inside(link: str, root: Path) -> bool:
    target = Path(os.path.realpath(link))
    if not (target.is_relative_to(root) and target.is_file()):
        return False
    return not any(part.startswith(".") for part in target.relative_to(root).parts)


def _printable(name: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in name)


def _drop_twin_topics(layout: Layout) -> None:
    firsts: dict[str, str] = {}
    for file in layout.topics:
        if (first := firsts.setdefault(_stem(file).casefold(), file)) != file:
            message = f"This file and {first} would share one address. Rename one."
            layout.problems.append(Diagnostic(file, 1, "duplicate-id", message))
    layout.topics = list(firsts.values())


def _sort_items(root: Path, files: list[str], layout: Layout) -> None:
    pages = {_stem(file) for file in files if file.lower().endswith(MARKDOWN)}
    owners: dict[str, str] = {}
    folded: dict[str, str] = {}
    rest = []
    for file in files:
        stem = _stem(file)
        in_data_folder = file.count("/") > 1 and any(p in pages for p in _prefixes(stem, "/"))
        if not file.lower().endswith(MARKDOWN) or (in_data_folder and not _is_item(root / file)):
            rest.append(file)
            continue
        id = stem.rpartition("/")[2]
        if not is_valid_id(id):
            message = f"`{id}` cannot be an id. Name the file with letters, digits and hyphens."
            layout.problems.append(Diagnostic(file, 1, "bad-id", message))
        elif (first := folded.setdefault(id.casefold(), id)) in layout.items:
            how = "has the same id" if first == id else "differs from it only in letter case"
            message = f"`{id}` is taken: {layout.items[first]} {how}. Rename one of them."
            layout.problems.append(Diagnostic(file, 1, "duplicate-id", message, item=first))
        else:
            layout.items[id], owners[stem] = file, id
    for file in rest:
        stem, name = _stem(file), normalize("NFC", file)
        if file.endswith(".py") and stem in owners:
            layout.checks[owners[stem]] = file
        elif file.lower().endswith(".py") and pages.isdisjoint(_prefixes(name, "/")):
            if stem in owners or stem not in pages:
                message = "No item goes with this check. Name it <id>.py, beside its <id>.md."
                layout.problems.append(Diagnostic(file, 1, "orphan-check", message))
        elif owner := next((owners[p] for p in _prefixes(name, "./") if p in owners), None):
            layout.data.setdefault(owner, []).append(file)


def _stem(file: str) -> str:
    return normalize("NFC", file).rpartition(".")[0]


def _prefixes(path: str, separators: str) -> list[str]:
    """What stands before each separator, longest first."""
    return [path[:at] for at in range(len(path) - 1, 0, -1) if path[at] in separators]


def _is_item(path: Path) -> bool:
    """Markdown in an item's data folder is an item of its own when it has front matter."""
    try:
        with path.open("rb") as file:
            return file.read(200).lstrip(b"\xef\xbb\xbf \r\n").startswith(b"---")
    except OSError:
        return True
