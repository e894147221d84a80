"""A proof: opening prose, then numbered steps that end in tags."""

import re
from collections.abc import Iterator

from msgspec import Struct

from lemmary.model.diagnostic import Refusal
from lemmary.model.item import Proof, Step, Tag
from lemmary.model.text import SLOT, FactReference, Formula, Text
from lemmary.reading.lifted import HIDDEN_BREAK, JOIN, Lifted, joined
from lemmary.reading.tags import STEP_NUMBER, read_tags

OPENER = re.compile(
    rf"\n(?P<margin>[^\S\n]*+)(?P<bold>\*\*|__|\*)?(?P<word>[Ss]tep[^\S\n])?"
    rf"(?P<number>{STEP_NUMBER})"
    r"(?(bold)[.:)]?(?P=bold)?)[.:)]?(?:[^\S\n]++|(?=\n))"
)
QED = re.compile(
    r"(?:\*\*?|\\hfill ?)?(?:[∎□■◻◼▢⬜]|\\(?:qed|(?:black)?square)|\b(?i:qed|q\.e\.d))"
    r"\.?\*{0,2}\.?\Z"
)
LEADS_ON = re.compile(r"\b(?:by|from|of|in|see|using|and|with|to|is|gives)\Z", re.I)
BRACKETS = re.compile(r"\[([^\[\]]++)\](?![(:])")
NUMBERED = re.compile(r"^[^\w\n]{0,8}(?:Step )?[0-9]", re.M)
BLANK = f" \t\n\xa0{HIDDEN_BREAK}"
LONGEST_TAGS = 2000


class Closing(Struct):
    """Tags at the end of a paragraph, and where they stand."""

    start: int
    tags: list[Tag]
    in_sentence: bool
    """As in "… by [F1].": they are part of the prose, and stay in it."""


def read_proof(
    lifted: Lifted, heading: Text, start: int, end: int, problems: list[Refusal]
) -> Proof:
    openers = _openers(lifted, start, end)
    starts = [opener.start() for opener in openers] + [end]
    prose_end = starts[0] if openers else _before_qed(lifted.markdown, start, end)[0]
    prose = lifted.cut(start, prose_end)
    numbered = NUMBERED.search(prose.markdown)
    for tags in _tagged_lines(lifted, start, prose_end):
        # Tags on a proof in prose do no harm, unless it was meant to have steps.
        cites_facts = all(tag.kind == "fact" for tag in tags)
        if numbered or any(tag.steps for tag in tags) or (openers and not cites_facts):
            message = "These tags close no step. Open the paragraph with a number, as in `1.1 `."
            problems.append(Refusal("stray-step", message, tags[0].line))
            break
    steps = [_step(lifted, *pair) for pair in zip(openers, starts[1:], strict=True)]
    return Proof(heading, prose, tuple(steps))


def first_step(lifted: Lifted, start: int, end: int) -> Step | None:
    """The first numbered paragraph with tags, in a section that is not the proof."""
    openers = _openers(lifted, start, end)
    for opener, stop in zip(openers, [*(o.start() for o in openers[1:]), end], strict=False):
        if any(_tagged_lines(lifted, opener.end(), stop)):
            return _step(lifted, opener, stop)
    return None


def _tagged_lines(lifted: Lifted, start: int, end: int) -> Iterator[list[Tag]]:
    text = lifted.markdown
    while start < end:
        stop = end if (stop := text.find("\n", start, end)) < 0 else stop
        closing = _closing(lifted, start, _before_qed(text, start, stop)[0])
        if closing and not closing.in_sentence and any(t.kind != "unknown" for t in closing.tags):
            yield closing.tags
        start = stop + 1


def _openers(lifted: Lifted, start: int, end: int) -> list[re.Match[str]]:
    text, found, seen, floor = lifted.markdown, [], set(), start
    for match in OPENER.finditer(text, start, end):
        at = match.start()
        if (
            match["word"]
            and match["number"] in seen
            and text[match.end() : match.end() + 1].islower()
        ):
            continue  # "Step 1.1 shows that…" speaks of a step, and opens none.
        apart = at == start or text[at - 1] == "\n"
        in_margin = not match["margin"].expandtabs(4).startswith("    ")
        if (apart and in_margin) or _ends_in_tags(lifted, floor, at):
            found.append(match)
            seen.add(match["number"])
            floor = match.end()
    return found


def _ends_in_tags(lifted: Lifted, start: int, end: int) -> bool:
    text = lifted.markdown
    end = _before_qed(text, start, end)[0]
    return bool(_brackets(lifted, start, end - text.endswith(".", start, end), False))


def _before_qed(text: str, start: int, end: int) -> tuple[int, bool]:
    """Where the text ends without blanks and a closing ∎, and whether it had the ∎."""
    end = _trimmed(text, start, end)
    if text[end - 1 : end] not in f"]{SLOT}" and (
        mark := QED.search(text, max(start, end - 20), end)
    ):
        return _trimmed(text, start, mark.start()), True
    return end, False


def _step(lifted: Lifted, opener: re.Match[str], end: int) -> Step:
    text, start = lifted.markdown, opener.end()
    line = lifted.locate(opener.start() + 1)[0]
    pieces, tags, cited, ends_proof = [], [], [], False
    inner: list[Tag] = []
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
        pieces.append(piece := lifted.cut(start, last))
        if "[" in piece.markdown:
            inner += _citations(lifted, start, last)
        ends_proof, start = ends_proof or qed, stop + 2
    tags = tags or cited
    if inner:
        named = {(tag.name, tag.steps) for tag in tags}
        tags += {(t.name, t.steps): t for t in inner if (t.name, t.steps) not in named}.values()
    body = joined(pieces) if pieces else Text("", line)
    return Step(opener["number"], line, body, tuple(tags), ends_proof)


def _citations(lifted: Lifted, start: int, end: int) -> Iterator[Tag]:
    """The steps and facts named in brackets inside a sentence. They are checked as tags are."""
    for match in BRACKETS.finditer(lifted.markdown, start, end):
        for tag in read_tags(lifted.cut(*match.span(1))):
            if tag.kind == "fact":
                yield Tag("fact", tag.name, tag.name, tag.line)
            yield from (Tag("step", n, f"step {n}", tag.line, (n,)) for n in tag.steps)


def _closing(lifted: Lifted, start: int, end: int) -> Closing | None:
    """The tags at the end, in one pair of brackets or in several after a full stop."""
    text = lifted.markdown
    stopped = text.endswith(".", start, end)
    if not (closing := _brackets(lifted, start, end - stopped, stopped)):
        return None
    run = [closing]
    while not run[-1].in_sentence:
        end = _trimmed(text, start, run[-1].start)
        if not (earlier := _brackets(lifted, start, end, False)):
            if len(run) > 1 and text.endswith(".", start, end):
                return Closing(run[-1].start, [t for c in run[::-1] for t in c.tags], False)
            break
        run.append(earlier)
    return closing


def _brackets(lifted: Lifted, start: int, end: int, stopped: bool) -> Closing | None:
    text, keeps_spans = lifted.markdown, False
    if end <= start:
        return None
    if text[end - 1] == SLOT and type(lifted.span_at(end - 1)) is FactReference:
        at = end - 1
        while text[at - 1] == JOIN:
            at -= 2
        references = [s for s in lifted.cut(at, end).spans if type(s) is FactReference]
        tags = [Tag("fact", span.label, span.label, span.line) for span in references]
    elif text[end - 1] == "]" and (at := text.rfind("[", max(start, end - LONGEST_TAGS), end)) >= 0:
        group = lifted.cut(at + 1, end - 1)
        if group.markdown[:1] == "^" or "]" in group.markdown:
            return None
        tags = read_tags(group)
        # A link among tags stays in the prose, where it counts as a dependency.
        if keeps_spans := any(type(span) is not Formula for span in group.spans):
            tags = [tag for tag in tags if not tag.typeset]
    else:
        return None
    last = _trimmed(text, start, at)
    before = text[max(start, last - 6) : last]
    known = any(tag.kind != "unknown" for tag in tags)
    if not known and not (
        tags and all(tag.name[:1].isalpha() for tag in tags) and before[-1:] in ("", ".", SLOT)
    ):
        return None
    # "Apply [F1]." would lose its object with its reference.
    leads_on = before[-1:].isalpha() and ((stopped and text[at] == SLOT) or LEADS_ON.search(before))
    return Closing(at, tags, keeps_spans or bool(leads_on))


def _trimmed(text: str, start: int, end: int) -> int:
    while end > start and text[end - 1] in BLANK:
        end -= 1
    return end
