"""Every way in which a check must fail, through the real runner. The table is failures.txt."""

import re
from pathlib import Path

import pytest

from checks.sources import PAGE_LINE, body, job
from lemmary.checks.runner import run_jobs

PAGE = [("1.1", "n^2 = 9"), ("2.1", "k > 0")]
BYSTANDER = job(body("assert 1 + 1 == 2"))


def entries():
    text = Path(__file__).with_name("failures.txt").read_text(encoding="utf-8")
    for entry in re.split(r"^=== ", text, flags=re.MULTILINE)[1:]:
        heading, files = entry.split("\n", 1)
        title, code, words = heading.split(" | ")
        own, *used = re.split(r"^--- (\S+)\n", files, flags=re.MULTILINE)
        if not re.search(r"^(@check|# whole file)", own, flags=re.MULTILINE):
            own = body(own)
        used = dict(zip(used[::2], used[1::2], strict=True))
        limits = {"check_seconds": 0.3} if code == "check-timeout" else {}
        yield title, (job(own, used, PAGE, **limits), code, words)


TABLE = dict(entries())


@pytest.fixture(scope="module")
def results():
    """By title, the result of each entry and that of a sound check which ran after it."""
    jobs = [each for failing, _, _ in TABLE.values() for each in (failing, BYSTANDER)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONOPTIMIZE", "1")
        done = dict(run_jobs(jobs))
    return {title: (done[2 * n], done[2 * n + 1]) for n, title in enumerate(TABLE)}


@pytest.mark.parametrize("title", TABLE)
def test_it_fails_and_names_the_cause(title, results):
    failing, code, words = TABLE[title]
    result, bystander = results[title]
    (failure,) = result.failures
    assert (failure.code, failure.item) == (code, "lem"), failure.message
    assert words in failure.message
    assert not result.passed
    assert not result.relations
    assert bystander.passed

    marked = [
        (source.file, number)
        for source in failing.code.values()
        for number, line in enumerate(source.source.splitlines(), 1)
        if line.endswith("# here")
    ]
    if words.startswith("In step"):
        marked = [(failing.page, PAGE_LINE)]
    if marked:
        assert [(failure.file, failure.line)] == marked
