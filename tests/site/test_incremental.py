"""After any edits, building on the last site gives what a cold build gives."""

import random

import pytest

from lemmary import shelf
from sites import CONFIG, build, files_of, library
from support import item, write

SETTINGS = CONFIG.replace("[lemmary]", "[lemmary: {fail_on_error: false}]").replace(
    "theme: material", "theme: {name: material, custom_dir: mine}"
)
CHECK = "from lemmary import check\n\n\n@check\ndef sum_of_{n}():\n    assert sum([{n}]) < 50\n"


class Author:
    """A library held as data, with every kind of edit."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.items = {
            f"i{n}": {"title": f"Item {n}", "deps": [f"i{m}" for m in (n - 1, n - 3) if m >= 0]}
            for n in range(12)
        }
        self.topics = {f"c{t % 2}/t{t}": [f"i{n}" for n in range(t, 12, 3)] for t in range(3)}
        self.other = {"content/macros.tex": r"\def\q{0}", "mine/keep.txt": ""}
        self.titles = {}

    def edits(self):
        pick, n = self.random.choice, self.random.randrange(100)
        id, other, topic = pick(list(self.items)), pick(list(self.items)), pick(list(self.topics))
        fields = self.items[id]
        return {
            "title": lambda: fields.update(title=f"Title $x^{n}$"),
            "linked title": lambda: fields.update(title=f"After [[{other}]]"),
            "statement": lambda: fields.update(statement=f"See [[{other}]], [[t0]]: $\\q+{n}$."),
            "kind": lambda: fields.update(kind=pick(["definition", "false-statement"])),
            "dependencies": lambda: fields.update(deps=[other]),
            "landmark": lambda: fields.update(landmark="true", aliases=f"old{n}"),
            "imported": lambda: fields.update(proved_here="false"),
            "justification": lambda: fields.update(justified_by=other),
            "macros": lambda: self.other.update({"content/macros.tex": rf"\def\q{{{n}}}"}),
            "check": lambda: self.other.update({f"content/items/{id}.py": CHECK.format(n=n)}),
            "deletion": lambda: self.items.pop(id),
            "addition": lambda: self.items.update({f"new{n}": {"title": "New", "deps": [id]}}),
            "order": lambda: self.topics[topic].insert(0, id),
            "topic title": lambda: self.titles.update({topic: f"Topic {n}"}),
            "new topic": lambda: self.topics.update({f"c0/a{n}": [id]}),
            "page": lambda: self.other.update({"content/about.md": f"# About {n}"}),
            "our template": lambda: self.other.update({"mine/lemmary/inlined.html": f"<p>{n}</p>"}),
            "theme template": lambda: self.other.update({"mine/partials/footer.html": f"{n}"}),
        }

    def save(self, root):
        for old in (root / "content/items").glob("*.md"):
            old.unlink()
        files = {
            f"items/{id}.md": item(**{"statement": "Here $\\q$."} | fields)
            for id, fields in self.items.items()
        }
        for name, ids in self.topics.items():
            title = self.titles.get(name, name)
            files[f"library/{name}.md"] = f"---\ntitle: {title}\nitems: {ids}\n---\n"
        write(library(root, files, SETTINGS), self.other)


@pytest.mark.parametrize("seed", [1])
def test_incremental_site_equals_cold_build(tmp_path, monkeypatch, seed):
    author = Author(seed)
    author.save(tmp_path)
    build(tmp_path)
    kinds = list(author.edits())
    # Once we have a template of the user's, every page is remade, so those edits come last.
    order = author.random.sample(kinds[:-2], len(kinds) - 2) + kinds[:-3:-1]
    for step, kind in enumerate(order):
        author.edits()[kind]()
        author.save(tmp_path)
        warm = files_of(build(tmp_path))
        with monkeypatch.context() as patch:
            patch.setenv("LEMMARY_CACHE_DIR", str(tmp_path / f"cache-{step}"))
            patch.setattr(shelf, "_in_memory", {})
            cold = files_of(build(tmp_path, f"cold-{step}"))
        assert [name for name in warm | cold if warm.get(name) != cold.get(name)] == [], kind


def test_only_the_pages_that_changed_are_written_and_tampering_is_undone(tmp_path):
    author = Author(0)
    author.save(tmp_path)
    site = build(tmp_path)
    original = files_of(site)
    times = {path: path.stat().st_ctime_ns for path in site.glob("items/*/index.html")}
    write(site, {"items/i1/index.html": "tampered", "items/stray/index.html": "stray"})
    author.items["i5"]["statement"] = "Changed."
    author.save(tmp_path)
    build(tmp_path)
    written = {path.parent.name for path, then in times.items() if path.stat().st_ctime_ns != then}
    assert written == {"i1", "i5"}
    assert (site / "items/i1/index.html").read_bytes() == original["items/i1/index.html"]
    assert not (site / "items/stray").exists()
