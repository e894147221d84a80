"""The bracketed tags that close a step."""

import re
from functools import lru_cache
from typing import Literal

from lemmary.model.item import Tag
from lemmary.model.text import SLOT, Text
from lemmary.reading.spans import FACT_LABEL

STEP_NUMBER = r"[0-9]{1,6}\.[0-9]{1,6}"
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
NAMED_STEPS = re.compile(
    rf"\b[Ss]teps?\s++{STEP_NUMBER}(?:(?:\s*+(?:,|and|to|through|–|--?|&))++\s*+{STEP_NUMBER})*+"
)
NUMBER = re.compile(STEP_NUMBER)
FACT = re.compile(rf"({FACT_LABEL})(?![\w-])", re.I)
WORD = re.compile(r"[\w-]*")


def read_tags(group: Text) -> list[Tag]:
    """The tags between one pair of brackets."""
    tags: list[Tag] = []
    spans, line = group.spans, group.line
    for piece in re.split("[,;]", group.markdown):
        text, typeset = " ".join(piece.split()), None
        line += piece.count("\n")
        if count := text.count(SLOT):
            typeset, spans = Text(text, line, spans[:count]), spans[count:]
            text = typeset.source()
        if text:
            if tags and tags[-1].steps and NUMBER.fullmatch(text):
                text = f"step {text}"
            kind, name, steps = _classify(text)
            tags.append(Tag(kind, name, text, line, steps, typeset))
    return tags


def named_steps(prose: str) -> list[str]:
    """The numbers in every `step 1.1` and `steps 1.1 and 1.2`."""
    return [number for phrase in NAMED_STEPS.findall(prose) for number in NUMBER.findall(phrase)]


@lru_cache(maxsize=4096)
def _classify(
    text: str,
) -> tuple[Literal["given", "fact", "step", "method", "unknown"], str, tuple[str, ...]]:
    steps = tuple(named_steps(text.lower()))
    word = WORD.findall(text)[0].lower()
    if word in ("step", "steps") and steps:
        return "step", steps[0], steps
    if fact := FACT.match(text):
        return "fact", fact[1].upper(), steps
    if word == "given":
        return "given", word, steps
    return "method" if word in METHODS else "unknown", word, steps
