"""What a later process finds of an earlier one's results."""

import random

import pytest
from tests.support import item, write

from lemmary import shelf
from lemmary.reading.library import read_library


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    monkeypatch.setenv("LEMMARY_CACHE_DIR", str(tmp_path / "cache"))

    def fetch(keys):
        """As a new process would. It returns the keys that had to be computed."""
        computed = []

        def compute(missing):
            computed.extend(missing)
            return [key.upper() for key in missing]

        monkeypatch.setattr(shelf, "_in_memory", {})
        found = shelf.Shelf("stage", tmp_path, str, batch=10_000).fetch(keys, compute)
        assert found == [key.upper() for key in keys]
        return computed

    return fetch


def files(tmp_path):
    return {path: path.read_bytes() for path in (tmp_path / "cache/stage").iterdir()}


def test_one_new_value_rewrites_little(tmp_path, fetch):
    keys = [f"k{n}" for n in range(200)]
    fetch(keys)
    before = files(tmp_path)
    assert fetch([*keys[1:], "new"]) == ["new"]
    written = [data for path, data in files(tmp_path).items() if before.get(path) != data]
    assert 0 < sum(map(len, written)) < sum(map(len, before.values())) / 20


def test_each_value_is_computed_once_and_old_ones_do_not_pile_up(tmp_path, fetch):
    keys, draw = [f"k{n}" for n in range(100)], random.Random(0)
    fetch(keys)
    size = sum(map(len, files(tmp_path).values()))
    for number in range(100, 400):
        keys[draw.randrange(len(keys))] = new = f"k{number}"
        assert fetch(keys) == [new]
    assert fetch(keys) == []
    assert sum(map(len, files(tmp_path).values())) < 1.5 * size


def test_a_cached_topic_keeps_its_findings_and_follows_the_macros(tmp_path, monkeypatch):
    def read(**changed):
        write(tmp_path, changed)
        monkeypatch.setattr(shelf, "_in_memory", {})
        library, found = read_library(tmp_path)
        return library.topics, found

    write(
        tmp_path,
        {
            "items/lem.md": item("Text.", "1.1 Text. [algebra] ∎"),
            "library/good.md": "---\ntitle: On $\\R$\nitems: [lem]\n---\n",
            "library/bad.md": "---\ntitle: [\n---\n",
        },
    )
    topics, found = read()
    assert (list(topics), [d.file for d in found]) == (["good"], ["library/bad.md"])
    assert read() == (topics, found)
    topics, _ = read(**{"macros.tex": "\\newcommand{\\R}{\\mathbb R}\n"})
    assert "mathbb" in topics["good"].title.formulas()[0].tex
