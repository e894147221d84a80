"""YAML as plain data that remembers its lines: scalars are strings, and there are no aliases."""

import re
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

import yaml
from yaml import MappingStartEvent, ScalarEvent, SequenceStartEvent

from lemmary.model.diagnostic import Refusal
from lemmary.reading.files import UNPRINTABLE
from lemmary.reading.limits import YAML_DEPTH

KeyPath = tuple[str | int, ...]

NULLS = frozenset({"", "~", "null", "Null", "NULL"})
QUOTING = "Put the text in 'single quotes', or on the next line, indented, after `>-`."
TOO_DEEP = f"The YAML nests deeper than {YAML_DEPTH} levels."
ESCAPE = re.compile(r"(?<!\\)(?:\\\\)*(\\[abefnrtvLNP0_][a-zA-Z]*)")
# YAML takes a non-breaking space for a letter, and an indented key would become a new one.
HARD_LAYOUT = re.compile(r"^[ \xa0-]*+(?:[\w-]++:[ \xa0]++)?", re.M)
TIGHT_COLON = re.compile(r"\s*+[\w-]++:(?!//)\S")


@dataclass
class Tree:
    data: dict[str, Any]
    """Strings, lists and dicts, with None for an unquoted `null`, `~` or nothing."""
    lines: list[str]
    first_line: int
    events: dict[KeyPath, Any]
    keys: dict[KeyPath, Any]

    def line(self, *path: str | int) -> int:
        """The line of the key or list entry at `path`, or of its nearest parent that exists."""
        while path and path not in self.events:
            path = path[:-1]
        event = self.keys.get(path) or self.events.get(path)
        return self.line_of(event.start_mark) if path and event else self.first_line

    def line_of(self, mark: Any) -> int:
        # The parser places what is missing at the end on a line past the last.
        return self.first_line + min(int(mark.line), len(self.lines) - 1)

    def typed(self, *path: str | int) -> str:
        """A scalar's own characters, whether or not they spell null."""
        return str(getattr(self.events.get(path), "value", ""))

    def prose(self, *path: str | int) -> tuple[str, int, bool]:
        """A scalar with its line breaks, its first line, and whether to fold the breaks."""
        event = self.events[path]
        start, end, value = event.start_mark, event.end_mark, event.value
        line = self.first_line + start.line
        if event.style == "|":
            return value, line + bool(value), False
        if event.style == ">":
            line += bool(value)
            typed = dedent("\n".join(self.lines[start.line + 1 : end.line + bool(end.column)]))
        elif end.line == start.line:
            return value.replace("\n", " "), line, False
        else:
            rows = self.lines[start.line : end.line + 1]
            rows[0], rows[-1] = rows[0][start.column :], rows[-1][: end.column]
            typed = "\n".join([row.strip() for row in rows])
            typed = typed[1:-1].replace("''", "'") if event.style == "'" else typed
        if typed.split() == value.split():
            return typed, line, True
        # Escapes can make more line breaks than the file has.
        return (
            value if value.count("\n") <= end.line - start.line else " ".join(value.split()),
            line,
            False,
        )

    def cut_by_comment(self, *path: str | int) -> Refusal | None:
        """In unquoted text, ` #` starts a comment, as does a `#` that opens its next line."""
        event = self.events.get(path)
        if type(event) is not ScalarEvent or event.style:
            return None
        end: Any = event.end_mark
        for index, row in enumerate(self.lines[end.line : end.line + 2], end.line):
            rest = row[end.column :] if index == end.line else row
            goes_on = len(row) - len(row.lstrip()) > self.keys[path].start_mark.column
            if rest.lstrip().startswith("#") and (index == end.line or goes_on):
                message = f"YAML cuts this text at ` #`, and would drop the rest. {QUOTING}"
                return Refusal("yaml-comment", message, self.first_line + index)
        return None


def parse_yaml(text: str, first_line: int = 1) -> Tree:
    """Read a mapping whose first line is `first_line` of its file. Raises Refusal."""
    if "\xa0" in text:
        text = HARD_LAYOUT.sub(lambda layout: layout[0].replace("\xa0", " "), text)
    tree = Tree({}, text.rstrip("\n").split("\n"), first_line, {}, {})
    parser = yaml.CBaseLoader(text)
    try:
        _build(tree, parser.get_event)
    except yaml.YAMLError as error:
        raise _explain(error, tree) from None
    return tree


def _build(tree: Tree, next_event: Any) -> None:
    next_event()
    if type(next_event()) is yaml.StreamEndEvent:
        return
    root = next_event()
    data = _node(tree, next_event, root, ())
    if data is not None and type(root) is not MappingStartEvent:
        message = "Expected lines of the form `key: value`, with a space after the colon."
        raise _refusal(tree, root, message)
    tree.data = data or {}
    next_event()
    if type(more := next_event()) is not yaml.StreamEndEvent:
        raise _refusal(tree, more, "A second YAML document starts here. Remove the `---`.")


def _node(tree: Tree, next_event: Any, event: Any, path: KeyPath) -> Any:
    tree.events[path] = event
    kind = type(event)
    if event.anchor:
        raise _refusal(tree, event, f"YAML anchors (&) and aliases (*) are not read. {QUOTING}")
    if event.tag:
        raise _refusal(tree, event, f"YAML reads a leading `!` as a tag. {QUOTING}")
    if kind is ScalarEvent:
        if event.style == '"' and not event.value.isprintable():
            _refuse_escapes(tree, event)
        return None if not event.style and event.value in NULLS else event.value
    if len(path) >= YAML_DEPTH:
        raise _refusal(tree, event, TOO_DEEP, "limit")
    if kind is SequenceStartEvent:
        values: list[Any] = []
        while type(child := next_event()) is not yaml.SequenceEndEvent:
            values.append(_node(tree, next_event, child, (*path, len(values))))
        return values
    mapping: dict[str, Any] = {}
    while type(key := next_event()) is not yaml.MappingEndEvent:
        if type(key) is not ScalarEvent:
            message = "YAML reads a leading `[` or `{` as a collection, and a key takes none."
            raise _refusal(tree, key, f"{message} {QUOTING}")
        if key.value in mapping:
            raise _refusal(tree, key, f"`{key.value}` is given twice. Keep one.", "duplicate-key")
        tree.keys[place := (*path, key.value)] = key
        value = mapping[key.value] = _node(tree, next_event, next_event(), place)
        if value is None and event.flow_style and not _has_colon(tree, key):
            message = f"Inside braces, YAML cuts text at a comma, and would drop `{key.value}`."
            raise _refusal(tree, key, f"{message} Put the text in 'single quotes'.")
    return mapping


def _refusal(tree: Tree, event: Any, message: str, code: str = "yaml") -> Refusal:
    return Refusal(code, message, tree.line_of(event.start_mark))


def _has_colon(tree: Tree, key: Any) -> bool:
    line, column = key.end_mark.line, key.end_mark.column
    return ":" in tree.lines[line][column : column + 2]


def _refuse_escapes(tree: Tree, event: Any) -> None:
    """In double quotes, `\\beta` is a backspace followed by `eta`."""
    value, start, end = event.value, event.start_mark, event.end_mark
    first = tree.lines[start.line]
    typed = first[start.column : end.column]
    if end.line > start.line:
        typed = "\n".join([first[start.column :], *tree.lines[start.line + 1 : end.line + 1]])
    escape = ESCAPE.search(typed)
    if UNPRINTABLE.search(value) or (escape and ("$" in value or "\t" in value)):
        raise Refusal(
            "yaml-escape",
            f"In double quotes, YAML turns `{escape[1] if escape else 'an escape'}` into a "
            f"control character. {QUOTING}",
            tree.first_line + start.line,
        )


def _explain(error: yaml.YAMLError, tree: Tree) -> Refusal:
    problem = getattr(error, "problem", None) or "it holds a character that YAML forbids"
    context = getattr(error, "context", None) or ""
    opened = "quoted" in context or "flow" in context or "simple key" in context
    mark = getattr(error, "context_mark" if opened else "problem_mark", None)
    index = min(mark.line if mark else 0, len(tree.lines) - 1)
    if "nesting depth" in problem:
        return Refusal("limit", TOO_DEEP, tree.first_line + index)
    if "escape" in problem or "hexdecimal" in problem:
        cause = f"In double quotes, YAML reads a backslash as an escape. {QUOTING}"
    elif TIGHT_COLON.match(tree.lines[index]):
        cause = "A key needs a space after its colon."
    elif index == 1 and TIGHT_COLON.match(tree.lines[0]):
        cause, index = "A key needs a space after its colon.", 0
    elif re.search(r"(?:[:-] |^) *+\[\[", tree.lines[index]):
        cause = f"YAML reads a leading `[[` as a list. {QUOTING}"
    elif re.match(r" *+\t", tree.lines[index]):
        cause = "YAML does not allow a tab here. Indent with spaces."
    elif "mapping values" in problem:
        cause = f"YAML reads `: ` as the end of a key. {QUOTING}"
    elif "start any token" in problem or "block scalar" in context or "scanning an a" in context:
        cause = f"YAML gives the first character of this text a meaning of its own. {QUOTING}"
    else:
        cause = f"The YAML cannot be read: {problem} {context}".rstrip() + (
            ". Check the indentation, brackets and quotes; inside 'single quotes', "
            "an apostrophe is written twice."
        )
    return Refusal("yaml", cause, tree.first_line + index)
