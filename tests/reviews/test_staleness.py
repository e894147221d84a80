import random
from dataclasses import replace
from pathlib import Path

import pytest

from lemmary.graph.dependencies import Dependencies
from lemmary.model.item import Item
from lemmary.model.library import Library
from lemmary.model.text import Link, Text
from lemmary.reviews.backlog import results_above
from lemmary.reviews.digests import Digests
from support import item, write

BENEATH = "a definition that it rests on or links changed"
BASE_CHANGED = {
    "def-base": "its statement changed",
    "def-term": "the statement of def-base changed",
    **dict.fromkeys(["lem-low", "lem-mid", "thm-top", "lem-apart"], BENEATH),
}
LOW_RESTATED = {"lem-low": "its statement changed", "lem-mid": "the statement of lem-low changed"}
RELABELLED = "its kind, title or proved_here changed"


@pytest.mark.parametrize(
    ("file", "old", "new", "stale"),
    [
        ("lem-low", "is even", "is odd", LOW_RESTATED),
        ("lem-low", "a + b", "a - b", LOW_RESTATED),
        ("lem-low", "the sum", "thesum", LOW_RESTATED),
        ("lem-low", "a + b", "a % + b\n", LOW_RESTATED),
        ("lem-low", "It is a double", "It is twice something", {"lem-low": "its proof changed"}),
        ("lem-low", "[F1]", "[F1, algebra]", {"lem-low": "its proof changed"}),
        ("lem-low", "term is a double", "term is a triple", {"lem-low": "its facts changed"}),
        ("lem-low", "title: Low", "title: Lower", {"lem-low": RELABELLED}),
        ("lem-low", "title: Low", "title: Low\nproved_here: false", {"lem-low": RELABELLED}),
        ("lem-low", "kind: lemma", "kind: false-statement", LOW_RESTATED | {"lem-low": RELABELLED}),
        (
            "lem-mid",
            "title: Mid",
            "title: Mid\ndeps: def-base",
            {"lem-mid": "it now cites def-base"},
        ),
        ("def-base", "A base is", "A base is not", BASE_CHANGED),
        ("macros.tex", "{1}", "{2}", BASE_CHANGED),
        (
            "lem-apart",
            "[[thm-top]]",
            "[[lem-mid]]",
            {"lem-apart": "a link leads to another item, or to one that changed"},
        ),
        ("thm-top", "is three", "is five", {"thm-top": "its statement changed"}),
        # Another path to the same definitions is no change for what stands above.
        (
            "lem-low",
            "It is a double.",
            "It is twice a [[def-base]].",
            {"lem-low": "its proof changed; it now cites def-base"},
        ),
        ("macros.tex", "{7}", "{8}", {}),
        ("lem-low", "\n", "\r\n", {}),
        ("lem-low", "term is even, and", "term\nis  even,  \n  and", {}),
        ("lem-low", "a + b = \\text{the sum}", "a+\nb =\n  \\text{the\nsum}", {}),
        ("lem-low", "a term is a double", "a term\n    is a double", {}),
        ("lem-low", "It is a double. [F1] ∎", "It is\na double.\n[F1] QED", {}),
        ("lem-low", "## Statement", "## statement", {}),
        ("lem-low", "title: Low", "title: 'Low'\nlandmark: true\naliases: [lem-small]", {}),
        ("lem-low", "∎", "∎\n\n## Remarks\n\nSee [[thm-top]].", {}),
    ],
)
def test_an_edit_stales_exactly_these(audited, file, old, new, stale):
    audited.edit(file, old, new)
    assert audited.stale() == stale


@pytest.mark.parametrize(
    ("old", "new", "stales"),
    [
        ("> one two\n> three", "> one\n> two three", False),
        ("- one two\n- three", "- one\n  two\n- three", False),
        ("- loop\n  - body", "- loop\n- body", True),
        ("```\nloop\n  body\n```", "```\nloop\nbody\n```", True),
        ("$$a % b\n+c$$", "$$a % b +c\n$$", True),
        ("$\\in x$", "$\\inx$", True),
        ("| a |\n|-|\n| b |", "|a|\n|-----|\n|b|", False),
        ("It[^n].\n\n[^n]: positive", "It[^n].\n\n[^n]: negative", True),
        ("$a\\ b$", "$a\\\nb$", False),
    ],
)
def test_layout_counts_only_where_it_carries_meaning(library, old, new, stales):
    library.edit("thm-top", "No term is three.", old)
    library.audit("thm-top")
    library.edit("thm-top", old, new)
    assert bool(library.stale()) == stales


def test_a_footnote_belongs_to_the_text_that_marks_it(library):
    library.edit("lem-low", "is even", "is even[^n]")
    library.edit("lem-low", "∎", "∎\n\n## Remarks\n\n[^n]: If it is positive.")
    library.audit(*library.ids)
    library.edit("lem-low", "If it is positive", "Always")
    assert library.stale() == LOW_RESTATED


def test_math_in_a_tag_keeps_its_letter_case(library):
    library.edit("thm-top", "[algebra]", "[assume-case $X>0$]")
    library.audit("thm-top")
    library.edit("thm-top", "$X>0$", "$x>0$")
    assert library.stale() == {"thm-top": "its proof changed"}


def test_swapping_two_cited_links_stales(library):
    library.edit("thm-top", "By [[lem-mid]]", "By [[lem-mid|this]], not [[lem-low|that]]")
    library.audit("thm-top")
    library.edit("thm-top", "mid|this]], not [[lem-low", "low|this]], not [[lem-mid")
    assert list(library.stale()) == ["thm-top"]


def test_undoing_the_edit_revives_the_review(audited):
    audited.edit("lem-low", "is even", "is odd")
    assert audited.verdict("lem-low").status == "unchecked"
    audited.edit("lem-low", "is odd", "is even")
    assert audited.verdict("lem-low").status == "verified"


def test_renaming_every_item_stales_nothing(audited):
    for id in audited.ids:
        audited.run("rename", id, id[::-1])
    assert {v.status for v in audited.assess().verdicts.values()} == {"verified"}
    audited.edit("wol-mel", "is even", "is odd")
    assert audited.stale()["dim-mel"] == "the statement of wol-mel changed"


def test_a_rename_by_hand_keeps_the_review(audited):
    audited.edit("lem-low", "title: Low", "title: Low\naliases: [lem-low]")
    (audited.root / "items/lem-low.md").rename(audited.root / "items/lem-new.md")
    assert {v.status for v in audited.assess().verdicts.values()} == {"verified"}


def test_an_image_counts_by_its_content(library):
    page = item(proof="1.1 Look: ![a square](lem-seen/a.svg) [given] ∎")
    write(library.root, {"items/lem-seen.md": page, "items/lem-seen/a.svg": "<svg/>"})
    library.audit("lem-seen")
    library.run("rename", "lem-seen", "lem-shown")
    assert library.stale() == {}
    write(library.root, {"items/lem-shown/a.svg": "<svg><g/></svg>"})
    assert library.stale() == {"lem-shown": "its proof changed"}


def in_memory(edges, definitions):
    items = {
        id: Item(
            id,
            f"items/{id}.md",
            "definition" if id in definitions else "lemma",
            Text(id, 1),
            deps=tuple(Link(dep, 1) for dep in deps),
        )
        for id, deps in edges.items()
    }
    return Library(Path("library"), items)


@pytest.mark.parametrize("seed", range(20))
def test_random_graphs_agree_with_a_walk(seed):
    """Every other graph has cycles."""
    rng = random.Random(seed)
    ids = [f"n{n}" for n in range(25)]
    edges = {
        id: rng.sample(ids, 1) if seed % 2 else rng.sample(ids[:n], min(n, 2))
        for n, id in enumerate(ids)
    }
    edited, *others = rng.sample(ids, 10)
    library = in_memory(edges, {edited, *others})
    graph = Dependencies(library)
    retitled = Item(edited, "", "definition", Text("new", 1), deps=library.items[edited].deps)
    then = Digests(library, graph)
    now = Digests(replace(library, items=library.items | {edited: retitled}), graph)
    assert {id for id in ids if now.changes(id, then.of(id))} == graph.descendants(edited) | {
        edited
    }
    assert results_above(library, graph) == {
        id: sum(library.items[other].is_result for other in graph.descendants(id) - {id})
        for id in ids
    }


def test_a_chain_of_ten_thousand():
    edges = {f"n{n}": [f"n{n - 1}"] * (n > 0) for n in range(10_000)}
    library = in_memory(edges, set(list(edges)[::2]))
    graph = Dependencies(library)
    digests = Digests(library, graph)
    assert len({digests.of(id).definitions for id in edges}) == 5000
    assert results_above(library, graph)["n0"] == 5000
