"""A file's Markdown after the scanner, which can be cut into Texts that know their lines."""

from lemmary.model.text import SLOT, Span, Text

HIDDEN_BREAK = "\ufdd1"
"""A line break that left with a span or a comment."""
CODE_BREAK = "\ufdd2"
"""A line break inside code, where nothing is a heading or a step."""
CODE_BRACKET = "\ufdd3"
"""A `[` inside code, where nothing is a tag."""
JOIN = "\ufdd4"
"""Stands between the fact references of one pair of brackets: `[F1, F2]`."""
RESTORED = {HIDDEN_BREAK: "", CODE_BREAK: "\n", CODE_BRACKET: "[", JOIN: ", "}


class Lifted:
    def __init__(
        self, markdown: str, line: int, spans: list[Span], indented: tuple[int, ...] = ()
    ) -> None:
        self.markdown = markdown
        self.spans = tuple(spans)
        self.indented = indented
        """The lines where indentation has made code of math, a link or a step."""
        self._markers = [marker for marker in RESTORED if marker in markdown]
        self._breaks = ["\n", *(c for c in (HIDDEN_BREAK, CODE_BREAK) if c in self._markers)]
        self._offset, self._line, self._slot = 0, line, 0

    def locate(self, offset: int) -> tuple[int, int]:
        """The source line at `offset`, and how many spans precede it.

        Counting from the last place asked for keeps a pass over the file linear.
        """
        low, high, sign = self._offset, offset, 1
        if high < low:
            low, high, sign = high, low, -1
        count = self.markdown.count
        for character in self._breaks:
            self._line += sign * count(character, low, high)
        self._slot += sign * count(SLOT, low, high)
        self._offset = offset
        return self._line, self._slot

    def span_at(self, offset: int) -> Span:
        return self.spans[self.locate(offset)[1]]

    def cut(self, start: int = 0, end: int | None = None) -> Text:
        piece = self.markdown[start:end]
        markdown = piece.lstrip("\n")
        line, first = self.locate(start + len(piece) - len(markdown) if markdown else start)
        for marker in self._markers:
            markdown = markdown.replace(marker, RESTORED[marker])
        return Text(markdown.rstrip(), line, self.spans[first : first + markdown.count(SLOT)])


def joined(texts: list[Text], separator: str = "\n\n") -> Text:
    if len(texts) == 1:
        return texts[0]
    markdown = separator.join(text.markdown.strip("\n") for text in texts if text.markdown)
    return Text(markdown, texts[0].line, tuple(span for text in texts for span in text.spans))
