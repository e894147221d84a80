"""Rewrite what names a renamed item, in Markdown and in Python, and nothing that only looks so."""

import ast
import posixpath
import re
import secrets
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate
from unicodedata import normalize
from urllib.parse import unquote

from lemmary.contributing.edits import lines_of
from lemmary.model.text import Link

_ADDRESS = re.compile(
    r"""(\]\(\s*<?|^ {0,3}\[[^\]\n]+\]:\s*<?|(?:src|href)=["'])([^\s()<>#"']+)""", re.M
)

Links = Callable[[str], tuple[Iterable[Link], Iterable[Link]]]
"""Reads a file's text, and gives the links in its prose and the ids in its front matter."""


@dataclass(frozen=True)
class Renaming:
    old: str
    new: str
    moves: dict[str, str]

    @property
    def word(self) -> str:
        """A pattern for the old id, with its accents composed or not."""
        return f"(?:{re.escape(self.old)}|{re.escape(normalize('NFD', self.old))})"

    def in_links(self, text: str, read: Links) -> str:
        """Give each candidate a name of its own, and ask the reader which of them are links."""
        listed = {link.line for link in read(text)[1] if link.target == self.old}
        entry = re.compile(rf"""(?<![^\s\[,"']){self.word}(?![^\s\],"'])""")
        found = {m.span(1) for m in re.finditer(rf"\[\[\s*({self.word})\s*(?:\\?\||\]\])", text)}
        lines = lines_of(text)
        for number, start in enumerate(accumulate(map(len, lines[:-1]), initial=0), 1):
            if number in listed:
                found |= {
                    m.span() for m in entry.finditer(text, start, start + len(lines[number - 1]))
                }
        stem = secrets.token_hex(8)
        markers = {span: f"m{stem}x{index}" for index, span in enumerate(found)}
        real = {link.target for links in read(_spliced(text, markers)) for link in links}
        return _spliced(text, {span: self.new for span, name in markers.items() if name in real})

    def in_addresses(self, file: str, text: str) -> str:
        """Ordinary links and images that lead to a file that moves."""

        def moved(match: re.Match[str]) -> str:
            path = unquote(match[2])
            source = posixpath.normpath(posixpath.join(posixpath.dirname(file), path))
            if source not in self.moves:
                return match[0]
            here = posixpath.dirname(self.moves.get(file, file))
            target = posixpath.relpath(self.moves[source], here or ".")
            return match[1] + "./" * path.startswith("./") + target.replace(" ", "%20")

        return _ADDRESS.sub(moved, text)

    def in_code(self, text: str, data_names: Iterable[str] = ()) -> str:
        """`use("old")`, and strings that name one of these files or folders."""
        bom, text = "\ufeff" * text.startswith("\ufeff"), text.removeprefix("\ufeff")
        if (tree := syntax_tree(text)) is None:
            return bom + text
        names, lines = set(data_names), lines_of(text)
        starts = list(accumulate(map(len, lines), initial=0))

        def offset(line: int | None, column: int | None) -> int:
            row = (line or 1) - 1
            return starts[row] + len(lines[row].encode()[:column].decode())

        found: dict[tuple[int, int], str] = {}
        word = re.compile(rf"""(?<=["'/]){self.word}(?=["'/.])""")
        for parent in ast.walk(tree):
            for node in ast.iter_child_nodes(parent):
                if isinstance(node, ast.Constant) and self._names_it(parent, node.value, names):
                    start = offset(node.lineno, node.col_offset)
                    end = offset(node.end_lineno, node.end_col_offset)
                    found |= {match.span(): self.new for match in word.finditer(text, start, end)}
        return bom + _spliced(text, found)

    def _names_it(self, parent: ast.AST, value: object, data_names: set[str]) -> bool:
        if not isinstance(value, str):
            return False
        if (value := normalize("NFC", value)) != self.old:
            return not data_names.isdisjoint(value.split("/"))
        is_path = isinstance(parent, ast.Call | ast.BinOp) and value in data_names
        return is_path or is_use(parent)


def is_use(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Name(id="use") | ast.Attribute(attr="use")):
            return True
    return False


def syntax_tree(source: str | bytes) -> ast.Module | None:
    """Parsed and never run. None for what is not Python: running the check says why."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _spliced(text: str, replacements: dict[tuple[int, int], str]) -> str:
    pieces, copied = [], 0
    for (start, end), replacement in sorted(replacements.items()):
        pieces += [text[copied:start], replacement]
        copied = end
    return "".join(pieces) + text[copied:]
