"""The other commands, with a warm cache."""

import os
import shutil
from collections.abc import Iterator
from functools import partial
from itertools import chain, count, pairwise

from benchmarks.bench import STARTER, Bench
from benchmarks.edits import Editor
from benchmarks.measuring import Command, Figure, seconds
from benchmarks.projects import Lemmary
from benchmarks.tables import Line, attempt
from lemmary.graph.dependencies import Dependencies

GIT = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
GIT_SETTINGS = ("user.name=Benchmark", "user.email=benchmark@example.org", "gc.auto=0")


def commands(bench: Bench) -> Iterator[Line]:
    """Other commands, warm. The large library gets the starter's items too, for their checks"""
    starter = bench.copied(STARTER)
    library = starter.library
    example = next(id for id in library.checks if library.items[id].kind == "example")
    yield from _time(bench, "Starter library", starter, example)
    large = bench.copied(bench.largest.content)
    # The starter's settings would demand a check of every generated item.
    settings = shutil.ignore_patterns("lemmary.yml")
    shutil.copytree(STARTER, large.content, ignore=settings, dirs_exist_ok=True)
    yield from _time(bench, f"{bench.large:,} items", Lemmary(large.folder), example)


def _time(bench: Bench, name: str, project: Lemmary, example: str) -> Iterator[Line]:
    graph = Dependencies(project.library)
    hub = max(graph.users, key=lambda id: len(graph.users[id]))
    resting = graph.descendants(hub)
    last = next(ids[0] for ids in reversed(graph.components) if ids[0] in resting)
    lemmary, pytest = partial(project.command, "lemmary"), partial(project.command, "pytest", "-q")
    _commit(project)
    lemmary("check").run()

    def line(work: str, command: Command) -> Line:
        return attempt(f"{name}: {work}", lambda: bench.median(partial(seconds, command)))

    yield line("`check`, unchanged", lemmary("check"))
    yield line(f"`impact`, reaching {len(resting):,} items", lemmary("impact", hub))
    yield line("`why`", lemmary("why", last, hub))
    yield line("`review list`", lemmary("review", "list"))
    yield line("`mutate` on one example", lemmary("mutate", example))
    yield line("`pytest` on one check", pytest(f"content/{project.library.checks[example]}"))
    yield line(f"`pytest content`, {len(project.library.checks)} files", pytest("content"))
    Editor(project).edit("statement")
    yield line("`diff` after editing a statement", lemmary("diff", "HEAD"))
    renamings = pairwise(chain([hub], (f"{hub}-{n}" for n in count())))

    def rename() -> Figure:
        return seconds(lemmary("rename", *next(renamings)))

    work = f"{name}: `rename`, with {len(graph.users[hub]):,} users"
    yield attempt(work, partial(bench.median, rename))


def _commit(project: Lemmary) -> None:
    (project.folder / ".gitignore").write_text(".*\n")
    git = ["git", *(word for setting in GIT_SETTINGS for word in ("-c", setting))]
    for arguments in (["init"], ["add", "."], ["commit", "--quiet", "--message", "Base"]):
        Command([*git, *arguments], project.folder, GIT).run()
