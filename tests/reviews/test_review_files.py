import shutil
from pathlib import Path

import pytest

FILE = "reviews/lem-mid.yml"


def test_format_1_still_counts(library):
    """Libraries hold files like this one. If it goes stale, the digest has changed its meaning."""
    (library.root / "reviews").mkdir()
    shutil.copy(Path(__file__).with_name("format-1.yml"), library.root / FILE)
    assert library.verdict("lem-mid").status == "verified"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "  \n"),
        ("# `lemmary", "\ufeff\n\n# `lemmary"),
        ("version: 1", "---\nversion: '1'  # the format"),
        ("verdict: pass", "verdict: Pass"),
        ("'", ""),
        ("'", '"'),
    ],
)
def test_a_file_as_an_editor_saves_it(audited, old, new):
    before = audited.verdict("lem-mid")
    audited.edit(FILE, old, new)
    assert audited.verdict("lem-mid") == before
    audited.audit("lem-mid", by="Bo")
    assert [s.review.by for s in audited.verdict("lem-mid").reviews] == ["Ada", "Bo"]


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("version: 1", "version: 2", 2, "Upgrade Lemmary"),
        ("version: 1\n", "", 1, "`version` is required"),
        ("verdict: pass", "verdict: maybe", 5, "must be one of"),
        ("by: Ada", "bye: Ada", 6, "Did you mean `by`?"),
        ("by: Ada", "by: Ada\n<<<<<<< HEAD", 7, "merge-conflict"),
        ("by: Ada", "by: &a Ada", 6, "anchors"),
        ("by: Ada", "by: Ada\n  verdict: fail", 7, "given twice"),
    ],
)
def test_a_damaged_file_fails_its_item_and_is_kept(audited, old, new, line, message):
    audited.edit(FILE, old, new)
    damaged = (audited.root / FILE).read_bytes()
    assessment = audited.assess()
    [error] = assessment.errors
    assert (error.file, error.line) == (FILE, line)
    assert message in error.message
    assert assessment.verdicts["lem-mid"].status == "failing"
    audited.audit("lem-mid", code=1)
    assert (audited.root / FILE).read_bytes() == damaged


def test_a_review_of_nothing_is_an_error(audited):
    (audited.root / "items/lem-apart.md").unlink()
    [error] = audited.assess().errors
    assert (error.file, error.code) == ("reviews/lem-apart.yml", "orphan-review")


def test_a_copied_review_does_not_count(audited):
    shutil.copy(audited.root / "reviews/lem-low.yml", audited.root / FILE)
    assert audited.states("lem-mid") == [("audit", True, "stale")]
