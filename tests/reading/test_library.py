"""A library's folder: how its files are saved, named and linked."""

import gc
import os
from unicodedata import normalize

import pytest

from lemmary.parallel import without_collection
from lemmary.reading.items import read_item
from lemmary.reading.layout import is_valid_id
from lemmary.reading.library import read_library
from support import item, write

FILES = {
    "items/a.md": item(
        "Für $\\R$ gilt 定理:\n$$\nx=1\n$$\n\n```\ncode\n```",
        "1.1 By [[b]]. [given]\n\n2.1 So. [step 1.1, F1] ∎",
        title="Théorème",
        facts="\n  F1: >-\n    One\n    more.",
    ),
    "library/c/t.md": "---\ntitle: Thé\nitems:\n  - a\n---\n\nOn $\\R$.\n",
    "library/c/_category.md": "---\ntitle: Café\n---\n\nAll.\n",
    "lemmary.yml": "rules:\n  qed: off\n",
    "macros.tex": "% Reals\n\\def\\R{\\mathbb R}\n",
    "references.bib": "@book{k,\n  author={Erd\\H{o}s, P.},\n  title={Thé $x_1$ \\& co}\n}\n",
}
SAVINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "trailing spaces": lambda text: text.replace("\n", " \t \n"),
    "no final newline": str.rstrip,
    "decomposed accents": lambda text: normalize("NFD", text),
}


def contents(root):
    library, found = read_library(root)
    assert found == []
    names = ("items", "topics", "categories", "settings", "macros", "works")
    return [getattr(library, name) for name in names]


def places(root):
    return sorted((d.file, d.line, d.code) for d in read_library(root)[1])


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_however_it_is_saved(tmp_path, save):
    saved = {name: save(text).encode() for name, text in FILES.items()}
    assert contents(write(tmp_path / "saved", saved)) == contents(write(tmp_path / "clean", FILES))


def test_what_the_clean_files_say(tmp_path):
    items, topics, categories, settings, _, works = contents(write(tmp_path, FILES))
    assert items["a"].facts[0].text.markdown == "One more."
    assert topics["c/t"].summary.source() == "On $\\mathbb R$."
    assert categories["c"].title.markdown == "Café"
    assert settings.rules == {"qed": "off"}
    assert (works["k"].authors, works["k"].title) == ("P. Erdős", "Thé $x_1$ & co")


def test_blank_lines_before_the_front_matter_only_move_the_lines(tmp_path):
    [items, *_] = contents(write(tmp_path, {"items/a.md": b"\n \n" + item().encode()}))
    assert (items["a"].title.line, items["a"].steps[0].line) == (5, 14)


def test_file_names_in_any_script_and_either_composition(tmp_path):
    names = [normalize("NFD", "items/thé.md"), "items/定理.md", "items/sub/thé2.md"]
    files = dict.fromkeys(names, item()) | {"items/thé.py": "", "Shot 9\u202fAM.png": ""}
    library, found = read_library(write(tmp_path, files))
    assert (list(library.items), list(library.checks), found) == (
        ["thé", "thé2", "定理"],
        ["thé"],
        [],
    )


@pytest.mark.parametrize(
    ("data", "line"), [(item("Thé").encode("latin-1", "ignore"), 8), (item().encode("utf-16"), 1)]
)
def test_other_encodings_are_refused(tmp_path, data, line):
    assert places(write(tmp_path, {"items/a.md": data})) == [("items/a.md", line, "encoding")]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("items/sub/a.md", "duplicate-id"),
        ("items/sub/A.md", "duplicate-id"),
        ("items/my lemma.md", "bad-id"),
        ("items/<b>.md", "bad-id"),
        ("library/t.markdown", "duplicate-id"),
        ("library/t/u.md", "duplicate-id"),
    ],
)
def test_names_that_cannot_be_used(tmp_path, name, code):
    topic = "---\ntitle: T\n---\n"
    files = {"items/a.md": item(), "library/t.md": topic}
    files[name] = item() if name.startswith("items") else topic
    assert [found[2] for found in places(write(tmp_path, files))] == [code]


@pytest.mark.parametrize("name", ["../a", "..", ".a", "a/b", "a\\b", "a#b", "a\n", "", "é" * 150])
def test_what_is_no_id(name):
    assert not is_valid_id(name)


def test_a_missing_or_empty_library_is_an_error(tmp_path):
    assert places(tmp_path / "absent") == [("", 1, "no-library")]
    assert places(write(tmp_path, {"items/README.md": "Hello"})) == [("", 1, "no-library")]


def test_a_folder_that_cannot_be_listed(tmp_path, monkeypatch):
    def scandir(path, real=os.scandir):
        if path.name == "sub":
            raise PermissionError(13, "Permission denied")
        return real(path)

    write(tmp_path, {"items/a.md": item(), "items/sub/b.md": item()})
    monkeypatch.setattr(os, "scandir", scandir)
    assert places(tmp_path) == [("items/sub", 1, "unreadable")]


def test_symbolic_links_never_leave_the_library(tmp_path):
    write(tmp_path, {"outside/b.md": item(), "content/items/a.md": item(), "content/.env": "KEY"})
    items = tmp_path / "content/items"
    links = {
        "b.md": "../../outside/b.md",
        "sub": "../../outside",
        "a.csv": "../.env",
        "c.md": "c.md",
    }
    for name, target in (links | {"d.md": "a.md"}).items():
        (items / name).symlink_to(target)
    library, _ = read_library(items.parent)
    assert (list(library.items), library.data) == (["a", "d"], {})
    assert places(items.parent) == [(f"items/{n}", 1, "symbolic-link") for n in sorted(links)]


def test_data_and_stray_files(tmp_path):
    others = ["a.csv", "a/notes.md", "a/b.py", ".a.md", "__pycache__/a.pyc", "notes.txt"]
    files = {"items/a.md": item()} | {f"items/{name}": "x" for name in others}
    library, found = read_library(write(tmp_path, files))
    assert library.data == {"a": ("items/a.csv", "items/a/b.py", "items/a/notes.md")}
    assert (list(library.items), found) == (["a"], [])


def test_an_unreadable_item_keeps_its_id(tmp_path):
    library, [finding] = read_library(write(tmp_path, {"items/a.md": "No front matter"}))
    assert (list(library.items), finding.item) == (["a"], "a")


def test_an_edit_to_the_macros_reaches_cached_items(tmp_path):
    for body in ("1", "2"):
        write(tmp_path, {"items/a.md": item("$\\f$"), "macros.tex": f"\\def\\f{{{body}}}"})
        assert read_library(tmp_path)[0].items["a"].statement[0].body.source() == f"${body}$"


def test_an_items_home_is_its_first_topic_and_categories_nest(tmp_path):
    topic = "---\ntitle: T\nitems: a\n---\n"
    files = {"items/a.md": item(), "library/z/t.md": topic, "library/b/deep-one/t.md": topic}
    library, _ = read_library(write(tmp_path, files | {"library/empty/_category.md": "Soon."}))
    assert library.homes == {"a": "b/deep-one/t"}
    titles = [category.title.markdown for category in library.categories.values()]
    assert titles == ["B", "Deep one", "Empty", "Z"]


def test_a_bibtex_command_that_cannot_be_converted_stays_as_typed(tmp_path):
    files = {"items/a.md": item(), "references.bib": r"@book{k, title={On \href}}"}
    assert read_library(write(tmp_path, files))[0].works["k"].title == r"On \href"


def test_reading_an_item_leaves_nothing_for_the_collector():
    """Builds run without collection, so a cycle would keep each file's YAML alive."""
    data = item("See [[b]].", deps="[b, c]", facts="\n  F1: One.").encode()
    read_item("a", "items/a.md", data, {})
    with without_collection():
        while gc.collect():  # Finalisers can leave more behind.
            pass
        assert read_item("a", "items/a.md", data, {})[0].needs == ("b", "c")
        assert gc.collect() == 0
