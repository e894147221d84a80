import os
from unicodedata import normalize

import pytest

from lemmary.contributing.edits import with_entry
from lemmary.model.diagnostic import Refusal
from support import item, write

# ☞ marks what must follow the rename. Every plain `lem-old` must stay.
LIBRARY = {
    "items/sub/☞.md": (
        "---\nid: ☞  # the id\nkind: lemma\ntitle: lem-old\naliases: [x⁇]\n---\n\n"
        "See ![it](☞/figure.svg) and [the data](./☞.csv).\n"
    ),
    "items/sub/☞.py": 'OWN = ["☞.csv", HERE / "☞" / "figure.svg", f"{HERE}/☞.csv", "lem-old"]\n',
    "items/sub/☞.csv": "lem-old\n",
    "items/sub/☞/figure.svg": "<svg/>\n",
    "reviews/☞.yml": "# lem-old\n",
    "items/lem-old-too.md": (
        "---\nkind: lemma\ntitle: 'After [[☞]]'\ndeps: [ '☞',def-a ]   # not lem-old\n"
        "facts:\n  F1: >-\n    [[☞]]: é $k[[lem-old]]$\n    and [[ ☞ |this]].\n---\n\n"
        "`[[lem-old]]`, lem-old, [[lem-old-too]], [[x]]  \n\n"
        "| a |\n|---|\n| [[☞\\|b]] |\n\n```\n[[lem-old]]\n```\n\n## Remarks\n\n[[☞]]"
    ),
    "items/lem-old-too.py": (
        "é = use('☞'), lemmary.use(\n    \"☞\",\n)  # use('lem-old')\nassert 'lem-old.csv'\n"
    ),
    "items/def-a.md": "---\nkind: definition\ntitle: A\njustified_by:\n- ☞\n---\n",
    "library/c/t.md": "---\ntitle: lem-old\nitems:\n  - def-a\n  - ☞\nexamples: ☞\n---\n[[☞]]\n",
    "library/c/_category.md": "[[☞]]\n",
    "index.md": "[[☞]], [a](items/sub/☞.md#step), [b](lem-old.md)\n\n[c]: items/sub/☞.md\n",
}


def spelled(id, alias, save):
    return {
        file.replace("☞", id): save(text.replace("☞", id).replace("⁇", alias)).encode()
        for file, text in LIBRARY.items()
    }


def on_disk(root):
    return {p.relative_to(root).as_posix(): p.read_bytes() for p in root.rglob("*") if p.is_file()}


@pytest.mark.parametrize(
    "save",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: normalize("NFD", text),
    ],
    ids=["plain", "windows", "decomposed"],
)
def test_exactly_the_references_change(lemmary, tmp_path, save):
    root = write(tmp_path / "content", spelled("lem-old", "", save))
    (root / "items/lem-old-too.py").chmod(0o755)
    lemmary("rename", "lem-old", "thm-new")
    assert on_disk(root) == spelled("thm-new", ", lem-old", save)
    assert os.access(root / "items/lem-old-too.py", os.X_OK)
    assert not (root / "items/sub/lem-old").exists()
    lemmary("rename", "thm-new", "lem-old")
    assert on_disk(root) == spelled("lem-old", ", thm-new", save)


def test_an_id_that_is_also_a_word_of_the_front_matter(lemmary, tmp_path):
    write(tmp_path, {"content/items/lemma.md": item(), "content/items/b.md": item(deps="lemma")})
    lemmary("rename", "lemma", "a")
    assert (tmp_path / "content/items/b.md").read_text("utf-8") == item(deps="a")


def test_decomposed_names(lemmary, tmp_path):
    old = normalize("NFD", "lem-é")
    write(tmp_path / "content/items", {f"{old}.md": item(), "b.md": item(f"[[{old}]]", deps=old)})
    lemmary("rename", "lem-é", "lem-e")
    assert on_disk(tmp_path / "content/items") == {
        "lem-e.md": item(aliases="[lem-é]").encode(),
        "b.md": item("[[lem-e]]", deps="lem-e").encode(),
    }


@pytest.mark.parametrize(
    ("new", "extra", "message"),
    [
        ("def-a", {}, "already names"),
        ("DEF-A", {}, "already names"),
        ("lem-old", {}, "already the item's id"),
        ("t", {}, "names the topic"),
        ("../out", {}, "cannot be an id"),
        ("a,b", {}, "cannot be an id"),
        ("thm-new", {"items/sub/thm-new.csv": "mine"}, "in the way"),
        ("thm-new", {"reviews/thm-new.yml": "mine"}, "in the way"),
        ("thm-new", {"items/b.md": item(aliases="lem-old")}, "Remove it first"),
        ("thm-new", {"items/sub/lem-old.md": "---\nkind: ["}, "Mend items/sub/lem-old.md:1"),
        # A file where a folder must go fails the last moves, after everything else is done.
        ("thm-new", {"items/sub/thm-new": "mine"}, "Not a directory"),
    ],
)
def test_a_refused_rename_touches_nothing(lemmary, tmp_path, new, extra, message):
    root = write(tmp_path / "content", spelled("lem-old", "", str) | extra)
    before = on_disk(root)
    assert message in lemmary("rename", "lem-old", new, code=1)
    assert on_disk(root) == before


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "items: [z]\n"),
        ("items:\n", "items: [z]\n"),
        ("items: ~  # none\n", "items: [z]  # none\n"),
        ("items: []\n", "items: [z]\n"),
        ("items: a\n", "items: [a, z]\n"),
        ("items: ['a',\n  e\u0301, ]\n", "items: ['a',\n  e\u0301, z, ]\n"),
        ("items:\n  - a  # first\n\nx: y\n", "items:\n  - a  # first\n  - z\n\nx: y\n"),
        ("items:\n- a\n", "items:\n- a\n- z\n"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_list_grows_in_its_own_style(before, after, newline):
    def page(front):
        return f"\n---\ntitle: >-\n  T\n{front}---\nBody\n".replace("\n", newline)

    assert with_entry(page(before), "items", "z") == page(after)


def test_a_list_that_cannot_grow_safely_is_refused():
    with pytest.raises(Refusal, match="cannot be added"):
        with_entry("---\n{title: T}\n---\n", "items", "z")
