"""An item's body: which `##` section is the statement, the facts, the proof."""

import re
from bisect import bisect
from dataclasses import dataclass, field

from lemmary.model.diagnostic import Refusal
from lemmary.model.item import Fact, Proof, Section
from lemmary.model.text import Text
from lemmary.reading.facts import read_facts
from lemmary.reading.lifted import HIDDEN_BREAK, Lifted
from lemmary.reading.proofs import first_step, read_proof

HEADING = re.compile(r"\n {0,3}##[^\S\n]++(.*)")
NAMES = "(?:Proof|Verification|Counterexample|Refutation|Solution)s?"
NEAR_PROOF = re.compile(
    rf"""^[ >]{{0,4}}(?:
        \#++[^\S\n]*+[*_]*+(?:[0-9]++\.?[ ])?(?i:{NAMES})\b
      | [*_]++{NAMES}(?:[ ](?:of|\()[^\n*_]*+)?[.:]?[*_]
      | {NAMES}(?:[.:]|$)
      | \\begin\{{proof\}}
    )""",
    re.M | re.X,
)
PROOFS = frozenset({"proof", "verification", "counterexample", "refutation"})
FACTS = frozenset({"facts and assumptions", "facts", "assumptions and facts"})
SECOND_PROOF = re.compile(r"proof(?:$|,? (?:of|continued|[0-9(]))")
REFERENCES = re.compile(r"\breferences$")
ASIDES = frozenset({"remarks", "remark", "scratch"})


@dataclass
class Body:
    statement: list[Section] = field(default_factory=list)
    references: list[Section] = field(default_factory=list)
    given: list[Text] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    proof: Proof | None = None
    remarks: list[Section] = field(default_factory=list)


def read_body(lifted: Lifted, proves: bool, problems: list[Refusal]) -> Body:
    """`lifted` opens with a line break. `proves` says that the item should have a proof."""
    headings = list(HEADING.finditer(lifted.markdown))
    names = [_name(heading[1]) for heading in headings]
    starts = [heading.start() for heading in headings] + [len(lifted.markdown)]
    proof_at = max((i for i, name in enumerate(names) if name in PROOFS), default=len(names))
    body = Body()
    if (opening := lifted.cut(0, starts[0])).markdown:
        body.statement.append(Section(None, opening))
    outside = [(0, starts[0])]
    reasoning: list[int] = []  # The lines where the facts and the proof start and stop.
    for index, (match, name) in enumerate(zip(headings, names, strict=True)):
        heading = lifted.cut(match.start(1), match.start(1) + len(_unclosed(match[1])))
        start, end = match.end(), starts[index + 1]
        if index == proof_at:
            body.proof = read_proof(lifted, heading, start, end, problems)
        elif name in FACTS:
            given, facts = read_facts(lifted, start, end, problems)
            body.given += [given] if given else []
            body.facts += facts
        elif REFERENCES.search(name):
            body.references.append(Section(heading, lifted.cut(start, end)))
        elif name in ASIDES or (index > proof_at and name != "statement"):
            body.remarks.append(Section(heading, lifted.cut(start, end)))
        else:
            body.statement.append(Section(heading, lifted.cut(start, end)))
        if index == proof_at or name in FACTS:
            reasoning += (heading.line, lifted.locate(end)[0] + 1)
        if index == proof_at or name in ASIDES:
            continue
        if proof_at < len(names) and SECOND_PROOF.match(name):
            message = (
                "Only one section is read as the proof, and it is not this one. "
                "Join them under one `## Proof`, with `###` for its parts."
            )
            problems.append(Refusal("proof-heading", message, heading.line))
        else:
            outside.append((start, end))
    if not body.statement and not body.proof and body.remarks:
        # A remark's only section is what it states.
        body.statement.append(body.remarks.pop(0))
    problems += _lost_proof(lifted, proves and not body.proof, outside)
    problems += [_indented(line, bisect(reasoning, line) % 2 == 1) for line in lifted.indented]
    return body


def _lost_proof(lifted: Lifted, missing: bool, outside: list[tuple[int, int]]) -> list[Refusal]:
    """Outside the proof, steps would go unchecked and their links would be mere mentions."""
    if missing and (near := NEAR_PROOF.search(lifted.markdown)):
        message = "This opens no proof. Write the heading `## Proof` on a line of its own."
        return [Refusal("proof-heading", message, lifted.locate(near.start())[0])]
    message = "stands outside the proof. Move it under `## Proof`, or under `## Scratch`."
    steps = filter(None, (first_step(lifted, start, end) for start, end in outside))
    return [Refusal("stray-step", f"Step {step.number} {message}", step.line) for step in steps]


def _indented(line: int, in_reasoning: bool) -> Refusal:
    message = (
        "Four spaces or a tab make this a block of code, so it holds no math, link, step or "
        "heading. Indent it less, or fence it with ``` if it is code."
    )
    return Refusal("indented-proof" if in_reasoning else "indented-code", message, line)


def _unclosed(heading: str) -> str:
    """A heading without its closing `##`."""
    bare = heading.rstrip("#")
    return bare.rstrip() if bare.endswith(" ") else heading


def _name(heading: str) -> str:
    heading = heading.lower().replace("&amp;", "&").replace("\\&", "&").replace("&", " and ")
    return " ".join(heading.strip(f"#*_.: {HIDDEN_BREAK}").split())
