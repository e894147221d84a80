import os
import tempfile
from contextlib import closing

import pytest

from lemmary.assessment import assess
from lemmary.checks import head_start
from lemmary.checks.head_start import HeadStart
from lemmary.checks.results import check_items
from runner.making import library


@pytest.fixture
def slots(tmp_path_factory, monkeypatch):
    """Each template has a folder here for as long as it lives."""
    monkeypatch.setattr(tempfile, "tempdir", str(folder := tmp_path_factory.mktemp("slots")))
    return lambda: set(folder.glob("lemmary-*"))


def check(root, slots, *names):
    """The statuses, and the templates that stood before and after the checks ran."""
    seen = []

    def run(*arguments):
        seen.append(slots())
        return check_items(*arguments, execute=execute)

    def execute(jobs):
        for finished in here.execute(jobs):
            seen.append(slots())
            yield finished

    with closing(here := HeadStart(root, names)):
        verdicts = assess(root, names, run=run, on_survey=here.guess).verdicts
    assert not slots()
    return {id: verdict.status for id, verdict in verdicts.items()}, seen[0], seen[-1]


def test_a_template_starts_early_only_for_what_was_saved_since(tmp_path, slots):
    root = library(tmp_path, a="pass", b="pass")
    assert check(root, slots)[1]
    assert not check(root, slots)[1]
    library(tmp_path, b="assert len('a') == 2")
    os.utime(root / "items/b.py", (2**31, 2**31))
    assert not check(root, slots, "a")[1]
    statuses, early, used = check(root, slots, "items/b.py")
    assert statuses == {"b": "failing"} and len(early) == 1 and used == early


def test_a_wrong_guess_changes_no_result(tmp_path, slots):
    root = library(tmp_path, a="pass")
    check(root, slots)
    os.utime(root / "items/a.py", (2**31, 2**31))
    assert check(root, slots)[0] == {"a": "checked"}
    library(tmp_path, a="assert len('a') == 2")
    for file in (root / "items").iterdir():
        os.utime(file, (0, 0))
    assert check(root, slots)[:2] == ({"a": "failing"}, set())


def test_no_template_is_used_that_started_before_the_installation_changed(
    tmp_path, slots, monkeypatch
):
    monkeypatch.setattr(head_start, "machine_digest", iter(["old", "new"]).__next__)
    statuses, early, used = check(library(tmp_path, a="pass"), slots)
    assert statuses == {"a": "checked"} and early and used and early.isdisjoint(used)
