"""Files as people write them, each with its right answer."""

import pytest

from lemmary.model.diagnostic import Refusal
from lemmary.reading.items import read_item
from lemmary.reading.macros import read_macros
from lemmary.reading.settings import read_settings
from lemmary.reading.spans import Scanner
from lemmary.reading.topics import read_page
from reading.cases import cases, compare, outline, shown

FRONT = "---\nkind: lemma\ntitle: T\n---\n"


def findings(problems):
    found = sorted(problems, key=lambda problem: problem.line)
    return [(f"{problem.line} {problem.code}", problem.message) for problem in found]


@pytest.mark.parametrize(("source", "expected"), cases(__file__, "spans.txt"))
def test_spans(source, expected):
    problems = []
    text = Scanner({}, problems).text(source, 1)
    compare(shown(text), findings(problems), expected)


@pytest.mark.parametrize(("source", "expected"), cases(__file__, "pages.txt"))
def test_ordinary_pages(source, expected):
    problems = []
    compare(shown(read_page(source, {}, problems)), findings(problems), expected)


@pytest.mark.parametrize(("source", "expected"), cases(__file__, "macros.txt"))
def test_macros(source, expected):
    """The last line is prose, and those above it are macros.tex."""
    definitions, _, prose = source.rstrip().rpartition("\n")
    problems = []
    text = Scanner(read_macros(definitions, problems), problems).text(prose, source.count("\n"))
    compare(shown(text), findings(problems), expected)


@pytest.mark.parametrize(("source", "expected"), cases(__file__, "bodies.txt"))
def test_bodies(source, expected):
    """Lines count from the top of the file, where four lines of front matter stand."""
    item, problems = read_item("x", "items/x.md", (FRONT + source).encode(), {})
    compare(outline(item), findings(problems), expected)


@pytest.mark.parametrize(("source", "expected"), cases(__file__, "front_matter.txt"))
def test_front_matter(source, expected):
    item, problems = read_item("x", "items/x.md", source.encode(), {})
    head = [item.kind, shown(item.title), item.provenance.statement, item.provenance.proof]
    head += ["imported" * (not item.proved_here), "draft" * item.draft, "landmark" * item.landmark]
    head += [f"alias {alias.target}" for alias in item.aliases]
    head += [f"source {source.title or source.cite}@{source.line}" for source in item.sources]
    head += [f"{r.kind} {r.passed} {r.by} {r.date}".strip() for r in item.recorded]
    described = " · ".join(filter(None, head)) + "\n" + outline(item)
    compare(described.strip(), findings(problems), expected)


@pytest.mark.parametrize(("source", "expected"), cases(__file__, "settings.txt"))
def test_settings(source, expected):
    problems, described = [], ""
    try:
        settings = read_settings(source, problems)
        described = f"{settings.limits.check_seconds:g} s, {settings.rules}"
    except Refusal as refusal:
        problems.append(refusal)
    compare(described, findings(problems), expected)
