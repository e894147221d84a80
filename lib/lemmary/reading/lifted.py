"""A file's Markdown after the scanner, which can be cut into Texts that know their lines."""

from lemmary.model.text import SLOT, Span, Text

HIDDEN_BREAK = "\ufdd1"
"""A line break that left with a span or a comment."""
CODE_BREAK = "\ufdd2"
"""A line break inside a block of code, where nothing is a heading or a step."""


class Lifted:
    def __init__(self, markdown: str, line: int, spans: list[Span]) -> None:
        self.markdown = markdown
        self.spans = tuple(spans)
        self._breaks = ["\n", *(c for c in (HIDDEN_BREAK, CODE_BREAK) if c in markdown)]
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
        if len(self._breaks) > 1:
            markdown = markdown.replace(HIDDEN_BREAK, "").replace(CODE_BREAK, "\n")
        return Text(markdown.rstrip(), line, self.spans[first : first + markdown.count(SLOT)])


def joined(texts: list[Text], separator: str = "\n\n") -> Text:
    if len(texts) == 1:
        return texts[0]
    markdown = separator.join(text.markdown.strip("\n") for text in texts if text.markdown)
    return Text(markdown, texts[0].line, tuple(span for text in texts for span in text.spans))
