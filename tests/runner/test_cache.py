import os
import subprocess

import pytest

from lemmary.checks import results as results_module
from lemmary.checks.results import run_here
from runner.making import LEMMARY, checked, library, source, statuses
from support import item, write

FILES = {
    "items/base.md": item(),
    "items/base.py": source(),
    "items/middle.md": item(deps="[base]"),
    "items/middle.py": source(top="use('base')"),
    "items/top.md": item(r"$\one=1$", deps="[middle]"),
    "items/top.py": source(top="use('middle')"),
    "items/top.csv": "1",
    "macros.tex": r"\newcommand{\one}{1}",
}


@pytest.fixture(autouse=True)
def steady_machine(monkeypatch):
    """What the machine's digest notices is tested with the installation."""
    monkeypatch.setattr(results_module, "machine_digest", lambda: "steady")


@pytest.mark.parametrize(
    ("edit", "reruns"),
    [
        ({}, 0),
        ({"index.md": "Hello.", "items/other.md": item()}, 0),
        ({"items/top.py": FILES["items/top.py"] + "#"}, 1),
        ({"items/base.py": FILES["items/base.py"] + "#"}, 3),
        ({"items/top.csv": "2"}, 1),
        ({"items/top/new.txt": ""}, 1),
        ({"items/top.md": item(r"So $\one=1$", deps="[middle]")}, 1),
        ({"macros.tex": r"\newcommand{\one}{2}"}, 3),
        ({"lemmary.yml": "limits: {check_seconds: 59}"}, 3),
    ],
    ids=str,
)
def test_what_an_edit_reruns(tmp_path, edit, reruns):
    first, ran = checked(write(tmp_path, FILES))
    assert ran == 3 and all(result.passed for result in first.values())
    assert checked(write(tmp_path, edit))[1] == reruns


def test_a_cached_pass_does_not_outlive_its_dependency_edge(tmp_path):
    checked(write(tmp_path, FILES))
    assert not checked(write(tmp_path, {"items/middle.md": item()}))[0]["top"].passed


def test_a_failure_is_never_reused(tmp_path):
    root = library(tmp_path, good="pass", bad="assert len('a') == 2")
    assert [checked(root)[1], checked(root)[1], checked(root, cache=False)[1]] == [2, 1, 2]


def test_a_failure_under_no_cache_displaces_an_earlier_pass(tmp_path):
    root = library(tmp_path / "content", flaky=f"assert not os.path.exists('{tmp_path}/flag')")
    assert checked(root)[0]["flaky"].passed
    (tmp_path / "flag").touch()
    assert not checked(root, cache=False)[0]["flaky"].passed
    assert not checked(root)[0]["flaky"].passed


@pytest.mark.parametrize("damage", ["cut", "flip", "swap"])
def test_a_damaged_entry_is_run_again(tmp_path, own_cache, damage):
    root = library(tmp_path, a="print('a')", b="print('b')")
    checked(root)
    one, other = (own_cache / "checks/steady").iterdir()
    whole = one.read_bytes()
    flipped = whole[:-1] + bytes([whole[-1] ^ 1])
    one.write_bytes({"cut": whole[:-9], "flip": flipped, "swap": other.read_bytes()}[damage])
    results, ran = checked(root)
    assert ran == 1 and [result.output for result in results.values()] == ["a\n", "b\n"]


def test_nothing_is_kept_if_the_installation_changes_during_the_run(tmp_path, monkeypatch):
    def execute(jobs):
        monkeypatch.setattr(results_module, "machine_digest", lambda: "edited")
        return run_here(jobs)

    root = library(tmp_path, a="pass")
    assert checked(root, execute=execute)[0]["a"].passed
    assert checked(root)[1] == 1
    monkeypatch.setattr(results_module, "machine_digest", lambda: "steady")
    assert checked(root)[1] == 1


def test_an_interrupted_run_keeps_what_had_finished(tmp_path):
    def interrupt(done, total):
        if done == 2:
            raise KeyboardInterrupt

    root = library(tmp_path, a="pass", b="pass", c="pass")
    with pytest.raises(KeyboardInterrupt):
        checked(root, progress=interrupt)
    assert checked(root)[1] < 3


def test_two_runs_at_once_agree_and_write_nothing_into_the_library(tmp_path):
    root = library(tmp_path, **{f"i{n}": f"assert {n} % 3 > 0" for n in range(9)})
    before = set(root.rglob("*"))
    command = [*LEMMARY, "check", "--library", root, "--format", "json"]
    both = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    expected = {f"i{n}": "checked" if n % 3 else "failing" for n in range(9)}
    assert [statuses(process.communicate()[0]) for process in both] == [expected] * 2
    assert set(root.rglob("*")) == before


def test_results_of_old_installations_are_forgotten(tmp_path, own_cache):
    for age in range(30):
        (old := own_cache / f"checks/{age}").mkdir(parents=True)
        os.utime(old, (1000 - age, 1000 - age))
    checked(library(tmp_path, a="pass"))
    kept = {folder.name for folder in (own_cache / "checks").iterdir()}
    assert kept == {"steady", *map(str, range(15))}
