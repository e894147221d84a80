"""The bracketed tags that close a step."""

import re
from functools import lru_cache
from typing import Literal

from lemmary.model.item import Tag
from lemmary.model.text import SLOT, Text
from lemmary.reading.tokens import FACT_LABEL

STEP_NUMBER = r"[0-9]{1,6}\.[0-9]{1,6}+(?!\.?[0-9])"
METHODS = frozenset(
    {
        "algebra",
        "assume-case",
        "assume-contra",
        "assume-hyp",
        "base",
        "cases",
        "cases-exhaustive",
        "choose",
        "construct",
        "contrapositive-reduce",
        "discharge-construct",
        "discharge-contradiction",
        "discharge-contrapositive",
        "discharge-induction",
        "ih",
        "suffices",
    }
)
# It matches from the second letter, since a pattern that opens with a literal is found sooner.
NAMED_STEPS = re.compile(
    rf"tep(?<=\b[Ss]tep)s?\s*+{STEP_NUMBER}"
    rf"(?:(?:\s*+(?:,|and|to|through|–|--?|&))++\s*+{STEP_NUMBER})*+"
)
NUMBER = re.compile(f"({STEP_NUMBER})")
FACT = re.compile(rf"({FACT_LABEL})(?![\w–-])", re.I)
LONGEST_RANGE = 20
FACT_RANGE = re.compile(r"([FALC])([0-9]{1,2}) ?(?:–|--?|to) ?\1?([0-9]{1,2})")
WORD = re.compile(r"step(?=[0-9])|[\w-]*", re.I)
# A comma inside a note's parentheses parts nothing.
PIECE = re.compile(r"(?:[^,;(]++|\([^()]*+\)|\()*+[,;]?")
CITATION = rf"(?:{FACT_LABEL}|given|steps? {STEP_NUMBER})"
CITATIONS = re.compile(rf"(?:and )?{CITATION}(?:(?: and | ?[&+] ?| ){CITATION})*+", re.I)


def read_tags(group: Text) -> list[Tag]:
    """The tags between one pair of brackets."""
    tags: list[Tag] = []
    spans, line = group.spans, group.line
    for piece in PIECE.findall(group.markdown):
        text, typeset = " ".join(piece.rstrip(",;").split()), None
        line += piece.count("\n")
        if count := text.count(SLOT):
            typeset, spans = Text(text, line, spans[:count]), spans[count:]
            text = typeset.source()
        for part in _parts(text):
            kind, name, steps = _classify(part)
            tags.append(Tag(kind, name, part, line, steps, typeset))
    if all(tag.kind == "unknown" for tag in tags):
        return tags
    # Among tags, a bare number is a step; alone, `[0.5, 1.5]` is an interval.
    return [
        Tag("step", tag.text, f"step {tag.text}", tag.line, (tag.text,))
        if tag.kind == "unknown" and NUMBER.fullmatch(tag.text)
        else tag
        for tag in tags
    ]


@lru_cache(maxsize=4096)
def _parts(text: str) -> tuple[str, ...]:
    """`F1 and F2` and `F1–F3` are several tags, each of which must be checked."""
    if (span := FACT_RANGE.fullmatch(text)) and 0 < int(span[3]) - int(span[2]) < LONGEST_RANGE:
        return tuple(f"{span[1]}{n}" for n in range(int(span[2]), int(span[3]) + 1))
    if CITATIONS.fullmatch(text):
        return tuple(re.findall(CITATION, text, re.I))
    return (text,) if text else ()


@lru_cache(maxsize=4096)
def _classify(
    text: str,
) -> tuple[Literal["given", "fact", "step", "method", "unknown"], str, tuple[str, ...]]:
    steps = tuple(NUMBER.findall(" ".join(NAMED_STEPS.findall(text.lower()))))
    word = WORD.findall(text)[0].lower()
    if word in ("step", "steps") and steps:
        return "step", steps[0], steps
    if fact := FACT.match(text):
        return "fact", fact[1].upper(), steps
    if word == "given":
        return "given", word, steps
    return "method" if word in METHODS else "unknown", word, steps
