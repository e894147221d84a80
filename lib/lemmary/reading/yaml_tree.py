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
ESCAPE = re.compile(r"(?<!\\)(?:\\\\)*(\\[abefnrtvLNP0_][a-zA-Z]*)")


@dataclass
class Tree:
    data: dict[str, Any]
    """Strings, lists and dicts, with None for an unquoted `null`, `~` or nothing."""
    lines: list[str]
    first_line: int
    events: dict[KeyPath, Any]

    def line(self, *path: str | int) -> int:
        """The line of the value at `path`, or of its nearest parent that exists."""
        while path and path not in self.events:
            path = path[:-1]
        return self.first_line + int(self.events[path].start_mark.line if path else 0)

    def typed(self, *path: str | int) -> str:
        """A scalar's own characters, whether or not they spell null."""
        return str(getattr(self.events.get(path), "value", ""))

    def prose(self, *path: str | int) -> tuple[str, int, bool]:
        """A scalar with its line breaks, its first line, and whether the breaks are to be folded."""
        event, line = self.events[path], self.line(*path)
        start, end = event.start_mark, event.end_mark
        if event.style == "|":
            return event.value, line + 1, False
        if event.style == ">":
            block = "\n".join(self.lines[start.line + 1 : end.line + bool(end.column)])
            if block.split() == event.value.split():
                return dedent(block), line + 1, True
        if not event.style and self.lines[end.line][end.column :].lstrip().startswith("#"):
            raise Refusal(
                "yaml-comment",
                f"YAML cuts this text at ` #`, and would drop the rest. {QUOTING}",
                self.first_line + end.line,
            )
        return event.value, line, False


def parse_yaml(text: str, first_line: int = 1) -> Tree:
    """Read a mapping whose first line is `first_line` of its file. Raises Refusal."""
    tree = Tree({}, text.split("\n"), first_line, {})
    parser = yaml.CBaseLoader(text)
    try:
        _build(tree, parser.get_event)
    except yaml.YAMLError as error:
        raise _explain(error, tree) from None
    return tree


def _build(tree: Tree, next_event: Any) -> None:
    events = tree.events

    def refuse(event: Any, message: str, code: str = "yaml") -> Refusal:
        return Refusal(code, message, tree.first_line + event.start_mark.line)

    def node(event: Any, path: KeyPath) -> Any:
        events[path] = event
        kind = type(event)
        if event.anchor:
            raise refuse(event, f"YAML anchors (&) and aliases (*) are not read. {QUOTING}")
        if event.tag:
            raise refuse(event, f"YAML reads a leading `!` as a tag. {QUOTING}")
        if kind is ScalarEvent:
            if event.style == '"':
                _refuse_escapes(tree, event)
            return None if not event.style and event.value in NULLS else event.value
        if len(path) >= YAML_DEPTH:
            raise refuse(event, f"The YAML nests deeper than {YAML_DEPTH} levels.", "limit")
        if kind is SequenceStartEvent:
            values: list[Any] = []
            while type(child := next_event()) is not yaml.SequenceEndEvent:
                values.append(node(child, (*path, len(values))))
            return values
        mapping: dict[str, Any] = {}
        while type(key := next_event()) is not yaml.MappingEndEvent:
            if type(key) is not ScalarEvent:
                raise refuse(key, f"YAML reads a leading `[` or `{{` as a collection. {QUOTING}")
            if key.value in mapping:
                raise refuse(key, f"`{key.value}` is given twice. Keep one.", "duplicate-key")
            mapping[key.value] = node(next_event(), (*path, key.value))
        return mapping

    next_event()
    if type(next_event()) is yaml.StreamEndEvent:
        return
    root = next_event()
    if (data := node(root, ())) is not None and type(root) is not MappingStartEvent:
        raise refuse(root, "Expected lines of the form `key: value`, with a space after the colon.")
    tree.data = data or {}
    next_event()
    if type(more := next_event()) is not yaml.StreamEndEvent:
        raise refuse(more, "A second YAML document starts here. Remove the `---`.")


def _refuse_escapes(tree: Tree, event: Any) -> None:
    """In double quotes, `\\beta` is a backspace followed by `eta`."""
    value, start, end = event.value, event.start_mark, event.end_mark
    if value.isprintable():
        return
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
    if "escape" in problem or "hexdecimal" in problem:
        cause = f"In double quotes, YAML reads a backslash as an escape. {QUOTING}"
    elif "mapping values" in problem:
        cause = f"YAML reads `: ` as the end of a key. {QUOTING}"
    elif "[[" in tree.lines[index]:
        cause = f"YAML reads a leading `[[` as a list. {QUOTING}"
    elif "\t" in tree.lines[index]:
        cause = "YAML does not allow a tab here. Indent with spaces."
    else:
        cause = f"The YAML cannot be read: {problem} {context}".rstrip() + (
            ". Check the indentation, brackets and quotes; inside 'single quotes', "
            "an apostrophe is written twice."
        )
    return Refusal("yaml", cause, tree.first_line + index)
