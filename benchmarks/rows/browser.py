"""What a reader waits for."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import sync_playwright

from benchmarks.bench import STARTER, Bench
from benchmarks.chromium import Visitor, served
from benchmarks.measuring import Figure
from benchmarks.projects import Lemmary
from benchmarks.tables import Line, attempt
from lemmary.site.addresses import topic_path

NO_CHROMIUM = Line("Chromium", note="skipped: chromium is not on PATH")


def reading(bench: Bench) -> Iterator[Line]:
    """Main-thread time until the largest topic is readable, against typesetting it all at load"""
    if not shutil.which("chromium"):
        yield NO_CHROMIUM
        return
    project = bench.main
    with _visiting(project) as visitor:
        paths = map(topic_path, project.library.topics)
        formulas = {path: project.page(path).read_bytes().count(b"<tex-") for path in paths}
        if not formulas:
            yield Line("The largest topic", note="skipped: the library has no topics")
            return
        path = max(formulas, key=formulas.__getitem__)
        lazy = bench.median(partial(visitor.readable, path, eager=False))
        eager = bench.median(partial(visitor.readable, path, eager=True))
    yield Line(
        f"{formulas[path]:,} formulas",
        lazy,
        eager,
        faster=5,
        note=f"Chromium {visitor.browser.version}",
    )


def finding(bench: Bench) -> Iterator[Line]:
    """Search and the explorer, on a first visit"""
    if not shutil.which("chromium"):
        yield NO_CHROMIUM
        return
    yield from _find(bench, "Starter library", bench.copied(STARTER))
    yield from _find(bench, f"{bench.large:,} items", bench.largest)


def _find(bench: Bench, name: str, project: Lemmary) -> Iterator[Line]:
    item = max(project.library.items.values(), key=lambda item: len(item.dependency_links()))
    words = item.title.fill(lambda span: " ").split()
    with _visiting(project) as visitor:
        measures: dict[str, Callable[[], Figure]] = {
            "first result for a title": partial(visitor.search, " ".join(words)),
            "first result for one word": partial(visitor.search, max(words, key=len)),
            "the map of topics": visitor.explore,
            "the graph of the item with the most links": partial(visitor.explore, item.id),
        }
        for work, measure in measures.items():
            yield attempt(f"{name}: {work}", partial(bench.median, measure))


@contextmanager
def _visiting(project: Lemmary) -> Iterator[Visitor]:
    project.build()
    with served(project.site) as address, sync_playwright() as playwright:
        yield Visitor(playwright.chromium.launch(executable_path=shutil.which("chromium")), address)
