"""What holds of any text at all. The property tests and the fuzzers both ask for it."""

from contextlib import suppress

from lemmary.model.diagnostic import Refusal
from lemmary.model.text import SLOT, Link
from lemmary.precheck import claims, proofs
from lemmary.reading.files import decode
from lemmary.reading.items import read_item, unreadable
from lemmary.reading.lifted import RESTORED
from lemmary.reading.macros import read_macros
from lemmary.reading.spans import Scanner

FRONT = "---\nkind: lemma\ntitle: T\n"


def line_count(source):
    return max(1, len(source.encode().splitlines()))


def assert_whole(text):
    assert text.markdown.count(SLOT) == len(text.spans)
    assert RESTORED.keys().isdisjoint(text.markdown)
    for span in text.spans:
        if isinstance(span, Link) and span.label:
            assert_whole(span.label)


def assert_lines_exist(source, lines):
    count = line_count(source)
    assert [line for line in lines if not 1 <= line <= count] == []


def check_spans(source, page=False):
    """What stands before a form feed is macros.tex, and the rest is prose."""
    with suppress(Refusal):
        definitions, _, prose = source.rpartition("\f")
        definitions, prose, refused, problems = (
            decode(definitions.encode()),
            decode(prose.encode()),
            [],
            [],
        )
        macros = read_macros(definitions, refused)
        assert_lines_exist(definitions, [problem.line for problem in refused])
        lifted = Scanner(macros, problems, page=page).lift(prose, 1)
        assert lifted.locate(len(lifted.markdown))[0] == prose.count("\n") + 1
        assert_whole(text := lifted.cut())
        assert_lines_exist(prose, [part.line for part in (*problems, *text.spans)])
        rows = prose.split("\n")
        for link in text.links():
            assert "[[" in rows[link.line - 1]


def check_item(source):
    item, found = read_item("x", "x.md", source.encode(), {})
    assert found or item != unreadable("x", "x.md")
    lines = [finding.line for finding in found]
    lines += [line for rule in proofs.RULES + claims.RULES for line, _, _ in rule(item)]
    lines += [part.line for part in (*item.deps, *item.aliases, *item.sources, *item.facts)]
    for text in item.texts():
        assert_whole(text)
        lines += [span.line for span in text.spans]
    lines += [part.line for step in item.steps for part in (step, *step.tags)]
    assert_lines_exist(source, lines)


def check_proof(proof):
    """No formula or link that the scanner saw gets lost when the proof is cut into steps."""
    source = f"{FRONT}---\n## Proof\n{proof}"
    check_item(source)
    item, found = read_item("x", "x.md", source.encode(), {})
    if found or "#" in proof:
        return
    scanned = Scanner({}, []).text(decode(f"## Proof\n{proof}".encode()), 5)
    cited = [
        link for text in (item.proof.prose, *(s.text for s in item.steps)) for link in text.links()
    ]
    assert cited == scanned.links()
    assert {formula for _, formula in item.claimed_formulas()} == set(scanned.formulas())
