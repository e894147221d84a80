"""The benchmarks' inputs and arithmetic. Nothing here is timed."""

import posixpath
import re
import sys
from pathlib import Path
from statistics import mean

import pytest

from lemmary.assessment import assess
from lemmary.reading.library import read_library
from support import item, write

sys.path.append(str(Path(__file__).parents[1]))

from benchmarks.edits import PLACES, Editor
from benchmarks.measuring import Command, Failed, Figure, peak_memory, seconds
from benchmarks.peers.pages import Pages, navigation
from benchmarks.projects import Lemmary
from benchmarks.synthetic import plans
from benchmarks.synthetic.checks import write_check
from benchmarks.synthetic.library import category, generate
from benchmarks.tables import Line


@pytest.fixture(scope="module")
def typical(tmp_path_factory):
    return assess(generate(tmp_path_factory.mktemp("typical"), plans.typical(600)))


def test_a_generated_library_lacks_only_checks(typical):
    assert {finding.code for finding in typical.diagnostics} == {"no-check"}


def test_a_generated_library_has_the_stated_shape(typical):
    library = typical.library
    items = library.items.values()
    bodies = [(library.root / i.file).read_bytes().partition(b"\n---\n")[2] for i in items]
    formulas = [f.tex for i in items for text in i.texts() for f in text.formulas()]
    assert len(items) == len(library.homes) == 600
    assert mean(map(len, bodies)) == pytest.approx(3400, rel=0.08)
    assert len(formulas) / 600 == pytest.approx(56, rel=0.08)
    assert len(set(formulas)) / len(formulas) == pytest.approx(1 / 3, rel=0.08)
    assert mean(map(len, typical.graph.deps.values())) == pytest.approx(8, rel=0.08)
    assert 600 / len(library.topics) == pytest.approx(16, rel=0.08)


def test_categories_nest_past_ten():
    assert category(229, 230) == "subject-009"
    assert category(230, 231) == "field-01/subject-010"


def test_a_seed_gives_one_library(tmp_path):
    roots = [generate(tmp_path / name, plans.typical(20)) for name in "ab"]
    a, b = ({p.relative_to(root): p.read_bytes() for p in root.rglob("*.md")} for root in roots)
    assert a == b
    assert len(a) == 21


def test_the_awkward_shapes(tmp_path):
    shapes = plans.hub(20), plans.chain(20), plans.one_topic(40)
    hub, chain, topic = (assess(generate(tmp_path / str(n), p)) for n, p in enumerate(shapes))
    assert not (hub.errors or chain.errors or topic.errors)
    assert len(hub.graph.users["def-hub"]) == 20
    assert len(chain.graph.path("lem-19", "lem-0")) == 20
    assert [len(topic.library.members(t)) for t in topic.library.topics.values()] == [40]


def test_a_generated_check_runs_and_passes(tmp_path):
    write_check(tmp_path, "lem-a", "numpy", 7)
    assert assess(tmp_path).verdicts["lem-a"].status == "checked"


@pytest.mark.parametrize("by_url", [False, True])
def test_every_link_of_a_peer_leads_to_a_page(typical, by_url):
    pages = dict(Pages(typical.library, by_url).all())
    assert len(pages) == 1 + 600 + len(typical.library.topics)
    for name, text in pages.items():
        assert "[[" not in text
        targets = {
            f"{link.strip('/')}.md"
            if by_url
            else posixpath.normpath(posixpath.join(posixpath.dirname(name), link))
            for link in re.findall(r"\]\(([./][^)]+)\)", text)
        }
        assert targets <= pages.keys()
        if (id := Path(name).stem) in typical.library.items:
            neighbours = typical.graph.deps[id] + typical.graph.users[id]
            assert targets == {f"items/{other}.md" for other in neighbours}


def test_a_peer_gets_the_whole_text(tmp_path):
    files = {
        "items/a.md": item("All $x_1$.", title="First", aliases="[old]"),
        "items/b.md": item(
            "See [[t]].",
            "1.1 By [[old|that]], $$y$$ [given] ∎",
            sources="{references: [{title: Book, url: 'https://example.org/b'}]}",
        ),
        "library/c/t.md": "---\ntitle: Topic\nitems: [a, b]\n---\nSummary.\n",
    }
    library = read_library(write(tmp_path, files))[0]
    pages = dict(Pages(library, by_url=False).all())
    assert "## Used by\n\n- [A result](../items/b.md)" in pages["items/a.md"]
    assert "## Depends on\n\n- [First](../items/a.md)" in pages["items/b.md"]
    assert "## Sources\n\n- [Book](<https://example.org/b>)" in pages["items/b.md"]
    assert "[Topic](../library/c/t.md)" in pages["items/b.md"]
    for text in ("Summary.", "All $x_1$.", "[that](../../items/a.md)", "\n$$\ny\n$$\n"):
        assert text in pages["library/c/t.md"]
    assert navigation(library) == ["index.md", {"c": ["library/c/t.md"]}]


def test_each_edit_changes_the_part_that_it_names(tmp_path):
    editor = Editor(Lemmary(generate(tmp_path / "content", plans.typical(20)).parent))
    words = {part: editor.edit(part) for part in PLACES}
    assessment = assess(editor.root)
    edited = assessment.library.items[editor.id]
    assert not assessment.errors
    assert words["title"] in edited.title.markdown
    assert words["statement"] in edited.statement[0].body.markdown
    assert words["proof"] in edited.steps[0].text.markdown


def test_work_that_was_not_done_has_no_figure(tmp_path):
    with pytest.raises(Failed, match="exited with 1: broken"):
        seconds(Command([sys.executable, "-c", "exit('broken')"], tmp_path))
    project = Lemmary(generate(tmp_path / "content", plans.chain(2)).parent)
    write(project.site, {"items/lem-0/index.html": "<h1>Built</h1>"})
    with pytest.raises(Failed, match="did not build items/lem-1"):
        project.verify()


def test_memory_is_summed_over_processes(tmp_path):
    script = "import os, time; child = os.fork(); held = b'x' * 40_000_000; time.sleep(1)"
    assert peak_memory(Command([sys.executable, "-c", script], tmp_path)).value > 80


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        (Line("", Figure(2), Figure(20), faster=10), "| 10.00× | ≥ 10× | met |"),
        (Line("", Figure(2), Figure(19), faster=10), "| 9.50× | ≥ 10× | **missed** |"),
        (Line("", Figure(26), Figure(2), at_most=12), "| 13.00× | ≤ 12× | **missed** |"),
        (Line("", Figure(650, "MB"), at_most=700), "| ≤ 700 MB | met |"),
        (Line("", Figure(2), faster=10), "|  |  |  |  |"),
        (Line("", note="a|\nb", failed=True), r"| **failed**; a\| b |"),
    ],
)
def test_a_line_compares_its_figures_with_its_target(line, ending):
    assert str(line).endswith(ending)
