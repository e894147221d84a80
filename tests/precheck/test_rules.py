"""Every rule, on the smallest library that breaks it, and the documented list of codes."""

import re
from pathlib import Path

import pytest

import lemmary
from lemmary.assessment import assess
from lemmary.model.settings import WARNINGS
from reading.cases import cases, compare
from support import item, write

CASES = cases(__file__, "rules.txt")
REPOSITORY = Path(__file__).parents[2]


@pytest.mark.parametrize(("source", "expected"), CASES)
def test_rule(tmp_path, source, expected):
    """`== PATH` opens a file. A finding's place is the file's stem and the line."""
    parts = re.split(r"^== (.*)\n", source, flags=re.M)
    files = {"lemmary.yml": "rules: {no-check: off, no-topic: off}"}
    root = write(tmp_path / "content", files | dict(zip(parts[1::2], parts[2::2], strict=True)))
    found = assess(root, run=lambda *_: {}).diagnostics
    findings = [(f"{Path(d.file).stem}:{d.line} {d.severity} {d.code}", d.message) for d in found]
    compare("", findings, expected)


def codes_in_source():
    """Each literal that stands where a code does: before a message."""
    package = Path(lemmary.__file__).parent
    files = [*package.glob("reading/*.py"), *package.glob("precheck/*.py")]
    source = "".join(path.read_text("utf-8") for path in files)
    code = r'"([a-z]+(?:-[a-z]+)*)"'
    places = (
        rf'{code},\s+(?:message\b|f?"(?:[A-Z][a-z]* |`|{{))',
        rf"Refusal\(\s*{code}",
        rf"code(?:, fault)? = \(?\s*{code}",
        rf"{code} if (?:item|in_reasoning) else {code}",
        rf'\.",\s+{code},?\s*\)',
    )
    found = {name for p in places for match in re.finditer(p, source) for name in match.groups()}
    return found | {"duplicate-fact", "duplicate-step"}


def test_the_manual_lists_every_code_with_its_severity():
    manual = (REPOSITORY / "docs/items.md").read_text("utf-8")
    errors, warnings = (
        set(re.findall(r"^\| `([a-z-]+)` \|", section, re.M))
        for section in re.findall(r"### (?:Errors|Warnings)\n(.*?)(?=\n#|\Z)", manual, re.S)
    )
    assert warnings == WARNINGS
    assert errors == codes_in_source() - WARNINGS


def test_every_code_has_a_case():
    files = [*REPOSITORY.glob("tests/*/fixtures/*.txt"), *REPOSITORY.glob("tests/reading/*.py")]
    tests = "".join(path.read_text("utf-8") for path in files)
    assert [c for c in codes_in_source() if not re.search(rf'(?m)^! .* {c}\b|"{c}"', tests)] == []


def test_the_manuals_examples_are_clean(tmp_path):
    manual = (REPOSITORY / "docs/items.md").read_text("utf-8")
    lemma, topic, macros = re.findall(r"```(?:markdown|latex)\n(.*?)```", manual, re.S)
    files = {
        "items/lem-even-square.md": lemma,
        "items/def-even.md": item(r"$\norm{x}=\tr A$", kind="definition"),
        "items/ex-four.md": item(kind="example"),
        "library/parity.md": topic,
        "macros.tex": macros,
    }
    found = assess(write(tmp_path, files), run=lambda *_: {}).diagnostics
    assert {finding.code for finding in found} == {"no-check"}
