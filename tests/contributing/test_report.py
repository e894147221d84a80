import re
from pathlib import Path

import pyromark
import pytest

from lemmary.checks.confinement import protections
from support import item, write

CHECK = "from lemmary import check\n\n\n@check\ndef holds():\n    assert len('ab') == 2\n"
LIBRARY = {
    "lemmary.yml": "rules: {no-check: error, no-topic: 'off'}\n",
    "items/def-a.md": item("An a.", "", "definition", aliases="[def-first]"),
    "items/lem-b.md": item("B holds.", "1.1 By [[def-a]]. [given] ∎", title="B"),
    "items/lem-b.py": CHECK,
    "items/lem-c.md": item("C holds.", "1.1 By [[lem-b]]. [given] ∎", title="C"),
    "items/lem-c.py": CHECK + "\n\nfrom lemmary import use\n\nb = use('lem-b')\n",
    "items/lem-d.md": item("D holds.", deps="lem-c", title="D"),
    "items/lem-d.py": CHECK,
}


@pytest.fixture
def root(lemmary, commit, tmp_path):
    root = write(tmp_path / "content", LIBRARY)
    lemmary("review", "audit", "lem-c", "--by", "Ada")
    commit()
    return root


def edit(file, old, new):
    path = Path("content", file)
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def concerns(report):
    found = re.findall(r"^\*\*(.*)\*\*\n\n((?:- .*\n)+)", report, re.MULTILINE)
    return {heading: rows.replace("`", "")[2:-1].split("\n- ") for heading, rows in found}


def test_layout_is_no_change(lemmary, git, root):
    edit("items/lem-b.md", "B holds", "B\nholds")
    edit("items/lem-b.py", "\n", "  # yes\r\n")
    status = git("status", "--porcelain")
    assert lemmary("diff", "HEAD").endswith("Items: 0 added, 0 removed, 0 renamed, 0 changed.\n")
    assert git("status", "--porcelain") == status


def test_a_changed_statement(lemmary, root):
    edit("items/lem-b.md", "B holds", "B fails")
    edit("items/lem-b.py", "@check", "# updated\n@check")
    report = lemmary("diff", "main")
    assert concerns(report) == {"A statement changed while its check did not": ["lem-b"]}
    assert "| `lem-b` | statement | 2 |" in report
    assert "| `lem-c` | verified | checked |" in report
    assert "| `lem-c` | `audit by Ada` | `the statement of lem-b changed` |" in report


def test_every_review_that_counted_is_listed_once(lemmary, commit, root):
    lemmary("review", "audit", "lem-c", "lem-d", "--by", "Bo")
    edit("items/lem-d.md", "D holds", "D is stale already")
    commit()
    edit("items/lem-c.md", "1.1 By", "1.1 From")
    assert lemmary("diff", "HEAD").endswith(
        "|---|\n| `lem-c` | `audit by Bo` | `its proof changed` |\n"
        "| `lem-c` | `audit by Ada` | `its proof changed` |\n"
    )


def test_a_changed_macro_changes_the_statements_that_use_it(lemmary, commit, root):
    write(root, {"macros.tex": "\\def\\c{2}"})
    edit("items/lem-b.md", "B holds", "$\\c$ holds")
    commit()
    edit("macros.tex", "2", "3")
    assert "| `lem-b` | statement | 2 |" in lemmary("diff", "HEAD")


def test_a_changed_proof_and_a_failing_check(lemmary, root):
    edit("items/lem-b.md", "1.1 By", "1.1 Clear from")
    edit("items/lem-b.py", "== 2", "== 3")
    report = lemmary("diff", "HEAD")
    assert "| `lem-b` | proof, check |  |" in report
    assert "| `lem-b` | checked | failing |\n| `lem-c` | verified | blocked |" in report
    assert "finds 1 error" in report
    assert "stale" not in report


def test_a_rename_is_only_a_rename(lemmary, root):
    lemmary("rename", "lem-b", "lem-y")
    lemmary("rename", "lem-c", "lem-z")
    assert lemmary("diff", "HEAD").endswith(
        "2 renamed, 0 changed.\n\n## Renamed\n\n- `lem-b` → `lem-y`\n- `lem-c` → `lem-z`\n"
    )


def test_what_deserves_a_maintainers_eye(lemmary, root):
    write(root, {"lemmary.yml": "limits: {check_seconds: 600}\n", "../mkdocs.yml": "hooks: [x.py]"})
    write(root, {"items/def-a.py": CHECK, "extra.js": ""})
    for file in ("items/lem-d.md", "items/lem-d.py", "items/lem-c.py"):
        (root / file).unlink()
    edit("items/def-a.md", "aliases: [def-first]", "verification: {audited: 2026-01-01}")
    edit("items/lem-b.md", "title: B", "title: B\nproved_here: false")
    edit("reviews/lem-c.yml", "Ada", "Bo")
    assert concerns(lemmary("diff", "HEAD")) == {
        "A rule or limit was loosened": ["no-check: error → warning", "check_seconds: 60 → 600"],
        "An id was removed with no alias": ["def-first: was an alias of def-a", "lem-d"],
        "A result no longer needs a proof": ["lem-b: proved_here: false"],
        "A check was removed": ["lem-c", "lem-d"],
        "A check was added": ["def-a"],
        "A review was removed": ["lem-c: passing audit by Ada"],
        "A review was added": ["lem-c: passing audit by Bo"],
        "A review was typed into front matter": ["def-a: passing audit"],
        "Other files changed, which no check or confinement covers": ["mkdocs.yml", "extra.js"],
    }


def test_repeating_an_old_pass_is_called_out(lemmary, commit, root):
    file = root / "reviews/lem-c.yml"
    passing = file.read_text().partition("reviews:\n")[2]
    lemmary("review", "audit", "lem-c", "--by", "Ada", "--fail")
    commit()
    file.write_text(file.read_text() + passing)
    assert concerns(lemmary("diff", "HEAD")) == {"Reviews were reordered or repeated": ["lem-c"]}


def test_a_strangers_text_stays_text(lemmary, root):
    title = "'<img src=x> ` [a](http://example.org) | @all ##[error] {{ 7*7 }}'"
    write(root, {"items/def-e.md": item("E.", "", "definition", title)})
    lemmary("review", "audit", "def-e", "--by", "` <b>x</b> `")
    report = lemmary("diff", "HEAD")
    page = pyromark.html(report, options=pyromark.Options.ENABLE_TABLES)
    assert "{{ 7*7 }}</code></td><td>verified</td>" in page
    assert not re.search(r"<img|<a |<b>|##\[", page)


def test_a_strangers_code_runs_only_confined(lemmary, root, tmp_path):
    if not protections().landlock:
        pytest.skip("This system cannot confine a check")
    attempt = f"open({str(tmp_path / 'escaped')!r}, 'w')\n"
    write(root, {"items/lem-d.py": attempt + CHECK, "../conftest.py": attempt})
    assert "| `lem-d` | checked | failing |" in lemmary("diff", "HEAD")
    assert not (tmp_path / "escaped").exists()


def test_only_the_branchs_own_work_is_reported(lemmary, git, commit, root):
    git("branch", "work")
    write(root, {"items/def-on-main.md": item("M.", "", "definition")})
    commit()
    git("switch", "--quiet", "work")
    write(root, {"items/def-mine.md": item("W.", "", "definition")})
    assert "Items: 1 added, 0 removed" in lemmary("diff", "main")


def test_from_another_folder_and_before_the_library_existed(lemmary, commit, tmp_path, monkeypatch):
    commit()
    write(tmp_path, {"a b/é/items/def-a.md": item("A.", "", "definition")})
    write(tmp_path, {".gitattributes": "*.md export-ignore"})
    monkeypatch.chdir(tmp_path / "a b")
    assert "Items: 1 added" in lemmary("diff", "HEAD", "--library", "é")
    commit()
    assert "Items: 0 added" in lemmary("diff", "HEAD", "--library", "é")


def test_long_lists_are_cut(lemmary, root):
    write(root, {f"items/def-{n}.md": item("N.", "", "definition") for n in range(130)})
    assert "|\n\n… and 30 more.\n" in lemmary("diff", "HEAD")


@pytest.mark.parametrize("base", ["nowhere", "--output=x"])
def test_an_unknown_revision(lemmary, root, base):
    assert "knows no revision" in lemmary("diff", "--", base, code=2)


def test_outside_a_repository(lemmary, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    write(tmp_path / "content", LIBRARY)
    assert "not in a git repository" in lemmary("diff", "HEAD", code=2)
