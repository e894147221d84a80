"""Small edits to people's files that leave every other byte alone."""

import json
import os
import re
import shutil
from bisect import bisect_right
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import normalize

from lemmary.contributing.ids import PLAIN
from lemmary.model.diagnostic import Refusal
from lemmary.reading.files import decode
from lemmary.reading.front_matter import split_front_matter
from lemmary.reading.yaml_tree import Tree

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


@dataclass
class Plan:
    """Paths are from the library's root, as they are before any move."""

    edits: dict[str, str] = field(default_factory=dict)
    moves: dict[str, str] = field(default_factory=dict)


def apply(root: Path, plan: Plan) -> None:
    """Do all of it, or put back what was done."""
    with ExitStack() as undo:
        for file, text in plan.edits.items():
            path = (root / file).resolve()
            before = path.read_bytes()
            _replace(path, text.encode())
            undo.callback(_replace, path, before)
        for source, target in plan.moves.items():
            os.renames(root / source, root / target)
            undo.callback(os.renames, root / target, root / source)
        undo.pop_all()


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{os.getpid()}.draft")
    with open(draft, "xb") as stream:
        try:
            stream.write(data)
            stream.close()
            shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def lines_of(text: str) -> list[str]:
    """With their ends, and counted as the reader counts them."""
    return _LINE.findall(text)


def front_matter(text: str) -> Tree:
    tree, _, _ = split_front_matter(decode(text.encode()))
    if tree is None:
        raise Refusal("front-matter", "The file has no front matter.")
    return tree


def with_entry(text: str, key: str, name: str) -> str:
    """The file with one more name at the end of a front-matter list, in the list's own style."""
    tree, lines = front_matter(text), lines_of(text)
    entry = name if PLAIN.fullmatch(name) else json.dumps(name, ensure_ascii=False)
    newline = lines[0][len(lines[0].rstrip("\r\n")) :]
    old = _listed(tree, key)
    if key not in tree.data:
        _, _, body = split_front_matter(decode(text.encode()))
        lines.insert(body - 2, f"{key}: [{entry}]{newline}")
    else:
        is_list = isinstance(tree.data[key], list)
        event = tree.events[(key, len(old) - 1) if is_list and old else (key,)]
        row = tree.first_line + event.end_mark.line - 1
        line = lines[row]
        start, end = (_column(line, mark.column) for mark in (event.start_mark, event.end_mark))
        if not is_list:
            listed = f"[{line[start:end]}, {entry}]" if old else f"[{entry}]"
            lines[row] = f"{line[:start].rstrip()} {listed}{line[end:]}"
        elif tree.events[key,].flow_style:
            lines[row] = f"{line[:end]}{', ' * bool(old)}{entry}{line[end:]}"
        else:
            lines.insert(row + 1, f"{line[:start]}{entry}{newline}")
    edited = "".join(lines)
    with suppress(Refusal):
        if front_matter(edited).data == {**tree.data, key: [*old, name]}:
            return edited
    raise Refusal("layout", f"`{name}` cannot be added to `{key}`. Write that as `{key}: [a, b]`.")


def _listed(tree: Tree, key: str) -> list[object]:
    value = tree.data.get(key)
    return value if isinstance(value, list) else [] if value in (None, "", "false") else [value]


def _column(line: str, column: int) -> int:
    """The reader counts columns after composing accents, and the file may hold them apart."""
    ends = range(len(line) + 1)
    return bisect_right(ends, column, key=lambda end: len(normalize("NFC", line[:end]))) - 1
