"""Libraries that are large, or of an awkward shape."""

from collections.abc import Iterator
from functools import partial

from benchmarks.bench import Bench
from benchmarks.measuring import Figure, seconds
from benchmarks.projects import Lemmary
from benchmarks.rows.builds import MEGABYTES
from benchmarks.synthetic import plans
from benchmarks.tables import Line, attempt


def growth(bench: Bench) -> Iterator[Line]:
    """Cold builds of the large generated library, against the small one"""
    small = bench.generated(plans.typical(bench.items))
    yield Line(f"{bench.items:,} items", base := bench.median(small.cold))
    yield Line(f"Peak memory, {bench.items:,} items", small.memory(), at_most=MEGABYTES)
    # Twelve times the time for ten times the items.
    allowed = 1.2 * bench.large / bench.items
    yield Line(f"{bench.large:,} items", bench.median(bench.largest.cold), base, at_most=allowed)
    yield Line(f"Peak memory, {bench.large:,} items", bench.largest.memory(), at_most=4000)


def shapes(bench: Bench) -> Iterator[Line]:
    """Awkward shapes, with no cache"""
    for name, plan in {
        f"One item with {bench.dependants:,} dependants": plans.hub(bench.dependants),
        f"A chain {bench.depth:,} deep": plans.chain(bench.depth),
        f"A topic of {bench.topic:,} items": plans.one_topic(bench.topic),
    }.items():
        project = bench.generated(plan)
        yield attempt(f"{name}: `lemmary check`", partial(bench.median, partial(_check, project)))
        yield attempt(f"{name}: `mkdocs build`", partial(bench.median, project.cold))
        project.clean()


def _check(project: Lemmary) -> Figure:
    project.clean()
    return seconds(project.command("lemmary", "check"))
