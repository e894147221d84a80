"""Running checks, beside pytest running the same assertions."""

import shutil
import sys
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks import forks
from benchmarks.bench import STARTER, Bench
from benchmarks.edits import Editor
from benchmarks.measuring import Command, Figure, seconds
from benchmarks.projects import BIN, Lemmary
from benchmarks.synthetic.checks import write_check, write_test
from benchmarks.tables import Line
from lemmary.checks.processes.environment import clean_environment

ID = "lem-benchmark"


def one(bench: Bench) -> Iterator[Line]:
    """Warm `lemmary check ID`, against pytest on one trivial test that imports sympy"""
    write_test(tests := bench.folder("pytest"), "sympy", 1)
    _pytest(tests).run()
    theirs = bench.median(partial(seconds, _pytest(tests)))
    for name, library in (("Starter library", STARTER), ("Main library", bench.main.content)):
        for work, ours in _warm(bench, bench.copied(library)):
            yield Line(f"{name}, {work}", ours, theirs, faster=1)


def many(bench: Bench) -> Iterator[Line]:
    """Small numpy checks, against `pytest -n2` on one test file for each"""
    folder, tests = bench.folder("checks"), bench.folder("pytest")
    for n in range(1, bench.checks + 1):
        write_check(folder / "content", f"lem-{n}", "numpy", n)
        write_test(tests, "numpy", n)
    project = Lemmary(folder)
    check, pytest = project.command("lemmary", "check"), _pytest(tests, "-p", "xdist", "-n2")

    def uncached(command: Command, cache: Path) -> Figure:
        shutil.rmtree(cache, ignore_errors=True)
        return seconds(command)

    ours = bench.median(partial(uncached, check, project.cache))
    theirs = bench.median(partial(uncached, pytest, tests / "__pycache__"))
    yield Line(f"{bench.checks:,} checks, with no cache on either side", ours, theirs, faster=2)
    bare = Command([sys.executable, "-P", forks.__file__], tests, clean_environment(str(folder)))
    floor = bench.median(partial(seconds, bare))
    yield Line("Bare confined forks", floor, theirs, note="a bound on the line above")
    ours, theirs = bench.median(partial(seconds, check)), bench.median(partial(seconds, pytest))
    yield Line(f"{bench.checks:,} checks, unchanged", ours, theirs, faster=10)


def _warm(bench: Bench, project: Lemmary) -> Iterator[tuple[str, Figure]]:
    """The item is one more, with pytest's assertion, and rests on a typical one."""
    check, deps = project.command("lemmary", "check", ID), [Editor(project).id]
    numbers = count(1)

    def edited() -> Figure:
        write_check(project.content, ID, "sympy", next(numbers), deps)
        return seconds(check)

    edited()
    yield "unchanged", bench.median(partial(seconds, check))
    yield "after editing the item and its check", bench.median(edited)


def _pytest(folder: Path, *options: str) -> Command:
    """With no plugin that it does not need: Lemmary's or Hypothesis' would slow it."""
    return Command(
        [BIN / "pytest", "-q", *options], folder, {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    )
