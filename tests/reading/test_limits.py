"""Input at a limit is read, and input past it is refused."""

from pathlib import Path

import pytest

from lemmary.assessment import assess
from lemmary.graph.dependencies import Dependencies
from lemmary.model.item import Item
from lemmary.model.library import Library
from lemmary.model.text import Link, Text
from lemmary.precheck import structure
from lemmary.reading import limits
from lemmary.reading.items import read_item
from lemmary.verdicts import decide
from support import item, write

SHAPES = {
    "file size": lambda extra: item().encode().ljust(limits.FILE_BYTES + extra),
    "formula length": lambda extra: item(f"${'x' * (limits.FORMULA_CHARACTERS + extra)}$"),
    "formula nesting": lambda extra: item(
        "$" + r"\frac{1}{" * (n := limits.FORMULA_NESTING + extra) + "}" * n + "$"
    ),
    "macro expansions": lambda extra: item(
        r"$\def\a{x}" + r"\a" * (limits.MACRO_EXPANSIONS + extra) + "$"
    ),
    "YAML depth": lambda extra: item(deep="[" * (n := limits.YAML_DEPTH - 1 + extra) + "]" * n),
}


def errors(root, text):
    found = assess(write(root, {"items/a.md": text}), run=lambda *_: {}).errors
    return [finding.code for finding in found]


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_at_a_limit_and_past_it(tmp_path, shape):
    assert errors(tmp_path, shape(0)) == []
    assert errors(tmp_path, shape(1)) == ["limit"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (item("$" + r"\frac{" * 10_000 + "}{1}" * 10_000 + "$"), "limit"),
        (item("$" + r"\left(" * 100 + r"\right)" * 100 + "$"), "limit"),
        (item("$" + r"\bf" * 6000 + " x$"), "bad-formula"),
        (item(r"$\def\a{\a\a}\a$"), "limit"),
        (item(rf"$\def\a{{{'x' * 9000}}}$" + r" $\a$" * 300), "limit"),
        (item(r"\begin{alignat}{999999999}a\end{alignat}"), "limit"),
        (item(r"$\edef\a{alignedat}\begin{\a}{999999999}a\end{\a}$"), "bad-formula"),
        (item(deep="[" * 100_000), "limit"),
        (item(a="&a [x, x]", b="&b [*a, *a]", c="[*b, *b]"), "yaml"),
    ],
    ids=[
        "frac",
        "left",
        "switches",
        "doubling",
        "growth",
        "columns",
        "memory",
        "brackets",
        "aliases",
    ],
)
def test_far_past_a_limit(tmp_path, text, code):
    assert set(errors(tmp_path, text)) == {code}


@pytest.mark.parametrize(
    "unit", ["$", "[", "[[", "[[a|", "\\``", "\\(", "<!--", "{", " ", ">", "\n## a", "\u0301\u0316"]
)
def test_a_long_run_does_not_hide_what_follows(unit):
    text = item(f"A {unit * (100_000 // len(unit))}", "1.1 By [[b]]. [given] ∎")
    read, _ = read_item("a", "a.md", text.encode(), {})
    assert [(k.target, k.line) for k in read.dependency_links()] == [("b", text.count("\n"))]


def chain(closed):
    count, items = 10_000, {}
    for n in range(count):
        deps = (Link(f"i{(n - 1) % count}", 1),) if n or closed else ()
        far = (Link(f"i{count - 1}", 1),) if n < count - 1 else ()
        items[f"i{n}"] = Item(
            f"i{n}", f"i{n}.md", "lemma", Text("T", 1), deps=deps, justified_by=far
        )
    library = Library(Path(), items)
    graph = Dependencies(library)
    found = [*structure.cycles(library, graph), *structure.justifications(library, graph)]
    return found, decide(library, graph, items, found, {}, {})


def test_a_chain_of_ten_thousand():
    found, verdicts = chain(closed=False)
    assert (found, verdicts["i9999"].unchecked_below) == ([], 9999)


def test_a_cycle_of_ten_thousand():
    found, verdicts = chain(closed=True)
    assert {verdict.status for verdict in verdicts.values()} == {"failing"}
    assert max(len(finding.message) for finding in found) < 200


def test_the_manual_states_each_limit():
    manual = (Path(__file__).parents[2] / "docs/settings.md").read_text("utf-8")
    figures = [value for name, value in vars(limits).items() if name.isupper()]
    assert [figure for figure in figures if f"| {figure:,} " not in manual] == []
