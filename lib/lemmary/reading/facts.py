"""The Facts & Assumptions block, when it stands in the body."""

import re

from lemmary.model.item import Fact
from lemmary.model.text import SLOT, FactReference, Text
from lemmary.reading.lifted import Lifted, joined

OPENER = re.compile(
    rf"\n {{0,3}}(?:(?P<item>[-*+] +)?(?P<bold>\*\*)?(?P<slot>{SLOT})(?(bold):?\*\*):?"
    r"|(?i:\*\*given[:.]?\*\*:?|given:))[^\S\n]*+"
)


def read_facts(lifted: Lifted, start: int, end: int) -> tuple[Text | None, list[Fact]]:
    openers = _openers(lifted, start, end)
    starts = [match.start() for match, _ in openers] + [end]
    given, facts = [lifted.cut(start, starts[0])], []
    for (match, label), stop in zip(openers, starts[1:], strict=True):
        text = lifted.cut(match.end(), stop)
        if label:
            facts.append(Fact(label.label, label.line, text))
        else:
            given.append(text)
    given = [text for text in given if text.markdown]
    return joined(given) if given else None, facts


def _openers(
    lifted: Lifted, start: int, end: int
) -> list[tuple[re.Match[str], FactReference | None]]:
    """A label opens a fact at the start of a paragraph, or of a line if it opens no other."""
    candidates: list[tuple[re.Match[str], FactReference | None, bool]] = []
    for match in OPENER.finditer(lifted.markdown, start, end):
        span = lifted.span_at(match.start("slot")) if match["slot"] else None
        if span is None or isinstance(span, FactReference):
            apart = match.start() == start or lifted.markdown[match.start() - 1] == "\n"
            candidates.append((match, span, apart or bool(match["item"])))
    declared = {span.label for _, span, apart in candidates if span and apart}
    found = []
    for match, span, apart in candidates:
        if apart or (span and span.label not in declared):
            found.append((match, span))
            declared.add(span.label if span else "")
    return found
