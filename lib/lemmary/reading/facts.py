"""The Facts & Assumptions block, when it stands in the body."""

import re

from lemmary.model.diagnostic import Refusal
from lemmary.model.item import Fact
from lemmary.model.text import SLOT, FactReference, Text
from lemmary.reading.lifted import JOIN, Lifted, joined

OPENER = re.compile(
    rf"\n[^\S\n]*+(?:(?P<item>(?:[-*+]|[0-9]++[.)]) ++)?(?P<bold>\*\*)?(?P<slot>{SLOT})(?!{JOIN})"
    r"(?(bold)[:.]?\*\*)[:.]?|(?i:(?P<given>\*\*?|__?)given[:.]?(?P=given):?|given:))[^\S\n]*+"
)
NEAR_LABEL = re.compile(
    r"\n\n(?:[-*+] )?\**+"
    r"(\[[A-Za-z] ?[0-9]++[a-z']?\]|\([FALC][0-9]++\)|[FALC][0-9]++(?=\**+[.:)]|\*))"
)
LABELS = "Use F, A, L or C and a number"


def empty_fact(label: str, line: int) -> Refusal:
    return Refusal("bad-fact", f"{label} says nothing. State the fact, or remove it.", line)


def read_facts(
    lifted: Lifted, start: int, end: int, problems: list[Refusal]
) -> tuple[Text | None, list[Fact]]:
    for match in NEAR_LABEL.finditer(lifted.markdown, start, end):
        message = f"`{match[1]}` is no label for a fact. {LABELS}, in brackets: [F1]."
        problems.append(Refusal("bad-fact", message, lifted.locate(match.start(1))[0]))
    openers = _openers(lifted, start, end)
    starts = [match.start() for match, _ in openers] + [end]
    given, facts = [lifted.cut(start, starts[0])], []
    for (match, label), stop in zip(openers, starts[1:], strict=True):
        text = lifted.cut(match.end(), stop)
        if label:
            facts.append(Fact(label.label, label.line, text))
            if not text.markdown:
                problems.append(empty_fact(label.label, label.line))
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
            candidates.append((match, span, apart or bool(match["item"] or match["given"])))
    declared = {span.label for _, span, apart in candidates if span and apart}
    found = []
    for match, span, apart in candidates:
        if apart or (span and span.label not in declared):
            found.append((match, span))
            declared.add(span.label if span else "")
    return found
