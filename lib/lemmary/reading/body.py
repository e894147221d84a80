"""An item's body: which `##` section is the statement, the facts, the proof."""

import re
from dataclasses import dataclass, field

from lemmary.model.item import Fact, Proof, Section
from lemmary.model.text import Text
from lemmary.reading.facts import read_facts
from lemmary.reading.lifted import Lifted, joined
from lemmary.reading.proofs import read_proof

HEADING = re.compile(r"^ {0,3}##[^\S\n]++(.*)", re.M)
PROOFS = frozenset({"proof", "verification", "counterexample", "refutation"})
FACTS = frozenset({"facts and assumptions", "facts", "assumptions and facts"})
ASIDES = frozenset({"remarks", "remark", "scratch"})


@dataclass
class Body:
    statement: list[Section] = field(default_factory=list)
    references: list[Section] = field(default_factory=list)
    given: Text | None = None
    facts: list[Fact] = field(default_factory=list)
    proof: Proof | None = None
    remarks: list[Section] = field(default_factory=list)

    def add_given(self, given: Text | None) -> None:
        self.given = joined([self.given, given]) if self.given and given else self.given or given


def read_body(lifted: Lifted) -> Body:
    headings = list(HEADING.finditer(lifted.markdown))
    names = [_name(heading[1]) for heading in headings]
    starts = [heading.start() for heading in headings] + [len(lifted.markdown)]
    proof_at = max((i for i, name in enumerate(names) if name in PROOFS), default=len(names))
    body = Body()
    if (opening := lifted.cut(0, starts[0])).markdown:
        body.statement.append(Section(None, opening))
    for index, (match, name) in enumerate(zip(headings, names, strict=True)):
        heading = lifted.cut(match.start(1), match.start(1) + len(match[1].rstrip("# ")))
        start, end = match.end(), starts[index + 1]
        if index == proof_at:
            body.proof = read_proof(lifted, heading, start, end)
        elif name in FACTS:
            given, facts = read_facts(lifted, start, end)
            body.add_given(given)
            body.facts += facts
        elif name.rpartition(" ")[2] == "references":
            body.references.append(Section(heading, lifted.cut(start, end)))
        elif name in ASIDES or (index > proof_at and name != "statement"):
            body.remarks.append(Section(heading, lifted.cut(start, end)))
        else:
            body.statement.append(Section(heading, lifted.cut(start, end)))
    if not body.statement and not body.proof and body.remarks:
        # A remark's only section is what it states.
        body.statement.append(body.remarks.pop(0))
    return body


def _name(heading: str) -> str:
    heading = heading.lower().replace("&amp;", "&").replace("\\&", "&").replace("&", " and ")
    return " ".join(heading.strip("#*_.: ").split())
