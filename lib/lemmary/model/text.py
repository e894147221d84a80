"""Markdown with its formulas, links and fact references lifted out."""

from collections.abc import Callable

from msgspec import Struct

SLOT = "\ufdd0"
"""Stands where a span was. It is a Unicode noncharacter, and the reader lets none in."""


class Formula(Struct, frozen=True, array_like=True, gc=False, tag=0):
    tex: str
    """In KaTeX's dialect, with macros expanded and the author's line breaks kept."""
    line: int
    display: bool = False
    anchor: str = ""
    """The equation numbers that `\\label` gave this formula, with spaces between."""
    refers: str = ""
    """The equation number that this formula points to, when it is only an `\\eqref`."""


class Link(Struct, frozen=True, array_like=True, gc=False, tag=1):
    """A name of an item or topic: `[[target|label]]` in prose, or an id in front matter."""

    target: str
    line: int
    label: "Text | None" = None


class FactReference(Struct, frozen=True, array_like=True, gc=False, tag=2):
    label: str
    line: int


Span = Formula | Link | FactReference


class Text(Struct, frozen=True, array_like=True, gc=False):
    markdown: str
    """Holds one SLOT for each span, in order."""
    line: int
    spans: tuple[Span, ...] = ()

    def formulas(self) -> list[Formula]:
        """Every formula, those in link labels included."""
        found = []
        for span in self.spans:
            if type(span) is Formula:
                found.append(span)
            elif type(span) is Link and span.label:
                found += span.label.formulas()
        return found

    def links(self) -> list[Link]:
        return [span for span in self.spans if type(span) is Link]

    def fill(self, show: Callable[[Span], str], prose: Callable[[str], str] = str) -> str:
        """The text with each span put back by `show`, and the rest passed through `prose`."""
        first, *rest = map(prose, self.markdown.split(SLOT))
        return first + "".join([show(s) + after for s, after in zip(self.spans, rest, strict=True)])

    def source(self) -> str:
        """Markdown that reads back as this text."""
        return self.fill(_source)


def _source(span: Span) -> str:
    if isinstance(span, Formula):
        return f"$${span.tex}$$" if span.display else f"${span.tex}$"
    if isinstance(span, Link):
        return f"[[{span.target}|{span.label.source()}]]" if span.label else f"[[{span.target}]]"
    return f"[{span.label}]"
