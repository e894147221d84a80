"""A proof: opening prose, then numbered steps that end in tags."""

import re

from msgspec import Struct

from lemmary.model.item import Proof, Step, Tag
from lemmary.model.text import SLOT, FactReference, Formula, Text
from lemmary.reading.lifted import HIDDEN_BREAK, Lifted, joined
from lemmary.reading.tags import STEP_NUMBER, read_tags

OPENER = re.compile(
    rf"\n {{0,3}}(?:\*\*)?(?P<word>[Ss]tep\s)?(?P<number>{STEP_NUMBER})"
    r"(?:\*\*)?[.:)]?(?:\*\*)?(?:[^\S\n]++|(?=\n))"
)
QED = re.compile(r"(?:[∎□■◻▢]|\\qed|\bQED|\bQ\.E\.D)\.?\Z")
LEADS_ON = re.compile(r"\b(?:by|from|of|in|see|using|and|with|to|is|gives)\Z", re.I)
BLANK = f" \t\n\xa0{HIDDEN_BREAK}"
LONGEST_TAGS = 2000


class Closing(Struct):
    """Tags at the end of a paragraph, and where they stand."""

    start: int
    tags: list[Tag]
    in_sentence: bool
    """As in "… by [F1].": they are part of the prose, and stay in it."""


def read_proof(lifted: Lifted, heading: Text, start: int, end: int) -> Proof:
    openers = _openers(lifted, start, end)
    starts = [opener.start() for opener in openers] + [end]
    steps = [_step(lifted, *pair) for pair in zip(openers, starts[1:], strict=True)]
    prose_end = starts[0] if steps else _before_qed(lifted.markdown, start, end)[0]
    return Proof(heading, lifted.cut(start, prose_end), tuple(steps))


def _openers(lifted: Lifted, start: int, end: int) -> list[re.Match[str]]:
    text, found, seen, floor = lifted.markdown, [], set(), start
    for match in OPENER.finditer(text, start, end):
        at = match.start()
        goes_on = text[match.end() : match.end() + 1].islower()
        if match["word"] and match["number"] in seen and goes_on:
            continue  # "Step 1.1 shows that…" speaks of a step, and opens none.
        if at == start or text[at - 1] == "\n" or _ends_in_tags(lifted, floor, at):
            found.append(match)
            seen.add(match["number"])
            floor = match.end()
    return found


def _ends_in_tags(lifted: Lifted, start: int, end: int) -> bool:
    start = max(start, end - LONGEST_TAGS)
    return bool(_closing(lifted, start, _before_qed(lifted.markdown, start, end)[0]))


def _before_qed(text: str, start: int, end: int) -> tuple[int, bool]:
    """Where the text ends without blanks and a closing ∎, and whether it had the ∎."""
    end = start + len(text[start:end].rstrip(BLANK))
    if mark := QED.search(text, max(start, end - 7), end):
        return start + len(text[start : mark.start()].rstrip(BLANK)), True
    return end, False


def _step(lifted: Lifted, opener: re.Match[str], end: int) -> Step:
    text, start = lifted.markdown, opener.end()
    line = lifted.locate(opener.start() + 1)[0]
    pieces, tags, cited, ends_proof = [], [], [], False
    while start < end:
        stop = text.find("\n\n", start, end)
        stop = end if stop < 0 else stop
        last, qed = _before_qed(text, start, stop)
        closing = _closing(lifted, start, last)
        if closing and closing.in_sentence:
            cited += closing.tags
        elif closing:
            tags += closing.tags
            last = closing.start
        pieces.append(lifted.cut(start, last))
        ends_proof, start = ends_proof or qed, stop + 2
    body = joined(pieces) if pieces else Text("", line)
    return Step(opener["number"], line, body, tuple(tags or cited), ends_proof)


def _closing(lifted: Lifted, start: int, end: int) -> Closing | None:
    text = lifted.markdown
    end -= text.endswith(".", start, end)
    if end <= start:
        return None
    if text[end - 1] == SLOT and type(span := lifted.span_at(end - 1)) is FactReference:
        at, tags = end - 1, [Tag("fact", span.label, span.label, span.line)]
    elif text[end - 1] == "]" and (at := text.rfind("[", max(start, end - LONGEST_TAGS), end)) >= 0:
        group = lifted.cut(at + 1, end - 1)
        if group.markdown[:1] == "^" or any(type(s) is not Formula for s in group.spans):
            return None
        tags = read_tags(group)
    else:
        return None
    before = text[max(start, at - 20) : at].rstrip(BLANK)
    known = any(tag.kind != "unknown" for tag in tags)
    worded = tags and all(tag.name[:1].isalpha() for tag in tags)
    if not known and not (worded and before[-1:] in ("", ".", SLOT)):
        return None
    return Closing(at, tags, bool(LEADS_ON.search(before)))
