"""A pass over a text that copies its prose, counts its lines, and remembers what it looked for."""

import re

from lemmary.model.text import Span
from lemmary.reading.lifted import CODE_BRACKET, CODE_BREAK, HIDDEN_BREAK

PARAGRAPH_END = re.compile(r"\n(?:[ >]*+\n|\#{1,6} | *+(?:```|~~~))")
LINE_PREFIX = re.compile(r"(?:[ \t>]|[-*+] |\d++[.)] )*+")


class Cursor:
    def __init__(self, text: str, line: int) -> None:
        self.text, self.line = text, line
        self.pieces: list[str] = []
        self.spans: list[Span] = []
        self.copied = 0
        self.paragraph_end = -1
        self.found: dict[str, int] = {}

    def reach(self, offset: int) -> int:
        """Copy the prose up to `offset`, and return the line there."""
        self.pieces.append(prose := self.text[self.copied : offset])
        self.line += prose.count("\n")
        self.copied = offset
        return self.line

    def put(self, end: int, replacement: str, *spans: Span) -> int:
        """Replace the text from the place last reached up to `end`."""
        breaks = self.text.count("\n", self.copied, end)
        self.pieces.append(replacement + HIDDEN_BREAK * breaks)
        self.line += breaks
        self.copied = end
        self.spans += spans
        return end

    def drop(self, start: int, end: int) -> int:
        """Remove a comment or a definition. Whole lines stay, blank, and so part paragraphs."""
        margin = self.line_start(start)
        if (
            margin.strip()
            or self.text[end : end + 1] not in "\n"
            or start - len(margin) < self.copied
        ):
            self.reach(start)
            return self.put(end, "")
        self.reach(start - len(margin))
        self.reach(end)
        self.pieces[-1] = "\n" * self.pieces[-1].count("\n")
        return end

    def code(self, start: int, end: int) -> int:
        self.reach(start)
        self.reach(end)
        self.pieces[-1] = self.pieces[-1].replace("\n", CODE_BREAK).replace("[", CODE_BRACKET)
        return end

    def limit(self, offset: int) -> int:
        """Where the paragraph around `offset` ends."""
        if offset > self.paragraph_end:
            end = PARAGRAPH_END.search(self.text, offset)
            self.paragraph_end = end.start() if end else len(self.text)
        return self.paragraph_end

    def find(self, closer: str, offset: int) -> int:
        """The next `closer`, or the length of the text."""
        if self.found.get(closer, -1) < offset:
            at = self.text.find(closer, offset)
            self.found[closer] = len(self.text) if at < 0 else at
        return self.found[closer]

    def line_start(self, offset: int) -> str:
        before = self.text[max(0, offset - 200) : offset]
        return before[before.rfind("\n") + 1 :]

    def quote_depth(self, offset: int) -> int:
        prefix = LINE_PREFIX.match(self.text, self.text.rfind("\n", 0, offset) + 1)
        return min(prefix[0].count(">"), 100) if prefix else 0
