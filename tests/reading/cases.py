"""Fixture files, and the outlines that their expected output is written in.

A case is a title, an input and the expected output, each ended by a line that holds only a full
stop. An input may spell a tab ␉, a trailing space ␠, a non-breaking space ⍽ and a zero-width one ∅.
A finding is `! LINE CODE`, and `: words` after that must occur in its message.
"""

from pathlib import Path

import pytest

from lemmary.model.text import Formula, Link

UNSEEN = str.maketrans({"␉": "\t", "␠": " ", "⍽": "\xa0", "∅": "\u200b"})


def cases(test_file, name):
    text = (Path(test_file).parent / "fixtures" / name).read_text("utf-8").translate(UNSEEN)
    parts = [part.strip("\n") for part in text.split("\n.\n")]
    assert parts.pop() == ""
    return [
        pytest.param(source + "\n", expected, id=title)
        for title, source, expected in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]


def compare(outline, findings, expected):
    """`findings` are pairs of a place with its code, and a message."""
    lines = expected.split("\n")
    wanted = [line[2:].partition(": ") for line in lines if line.startswith("! ")]
    assert [head for head, _ in findings] == [head for head, _, _ in wanted], findings
    for (_, message), (_, _, words) in zip(findings, wanted, strict=True):
        assert words in message, message
    # A case that lists only findings says nothing of what else was read.
    if rest := [line for line in lines if not line.startswith("! ")]:
        assert outline == "\n".join(rest), outline


def shown(text):
    """⟨inline⟩, ⟪display⟫, ⟦link|label⟧ and ⦃fact⦄."""

    def span(span):
        if isinstance(span, Formula):
            return f"⟪{span.tex}⟫" if span.display else f"⟨{span.tex}⟩"
        if isinstance(span, Link):
            return f"⟦{span.target}|{shown(span.label)}⟧" if span.label else f"⟦{span.target}⟧"
        return f"⦃{span.label}⦄"

    return text.fill(span)


def outline(item):
    """The parts of an item's page, one to a line, and what it rests on."""
    rows = [("statement", section.body) for section in item.statement]
    rows += [("given", item.given), *((fact.label, fact.text) for fact in item.facts)]
    rows += [("prose", item.proof and item.proof.prose)]
    lines = [f"{name}: {shown(text)}" for name, text in rows if text and text.markdown]
    for step in item.steps:
        tags = " | ".join(f"?{t.text}" if t.kind == "unknown" else t.text for t in step.tags)
        lines.append(f"{step.number}: {shown(step.text)} {{{tags}}}" + " ∎" * step.ends_proof)
    lines += [f"references: {shown(section.body)}" for section in item.references]
    lines += [f"remarks: {shown(section.body)}" for section in item.remarks]
    if links := item.dependency_links():
        lines.append("rests on: " + " ".join(f"{link.target}@{link.line}" for link in links))
    return "\n".join(line.replace("\n", "⏎") for line in lines)
