"""`lemmary review`."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import click

from lemmary.cli.opening import open_library, refusals
from lemmary.cli.options import echo_findings, library_option, progress, resolve_ids
from lemmary.model.diagnostic import Diagnostic, Refusal
from lemmary.model.review import Objection, Review
from lemmary.parallel import without_collection
from lemmary.reading.layout import MACROS
from lemmary.reporting import counted, inert, shown_path
from lemmary.reviews.backlog import backlog
from lemmary.reviews.ledger import Ledger, place
from lemmary.reviews.records import FOLDER, one_line

optional_ids = click.argument("names", nargs=-1, metavar="[ID]...")


def _name(ctx: click.Context, parameter: click.Parameter, value: str) -> str:
    if not (name := one_line(value)):
        raise click.BadParameter("It cannot be blank.")
    return name


@click.group("review")
def command() -> None:
    """Record audits and judges' verdicts, and list what needs one."""


@command.command()
@click.argument("names", nargs=-1, required=True, metavar="ID...")
@click.option("--by", required=True, callback=_name, metavar="NAME", help="Who read the proof.")
@click.option("--fail", is_flag=True, help="The item does not pass.")
@click.option(
    "--object",
    "objections",
    type=(str, str),
    multiple=True,
    metavar="PLACE TEXT",
    help="Fail the item with an objection at a step, at a fact, or at `item`. Repeatable.",
)
@click.option("--note", default="", metavar="TEXT", help="Shown with the audit.")
@library_option
def audit(
    names: tuple[str, ...],
    by: str,
    fail: bool,
    objections: tuple[tuple[str, str], ...],
    note: str,
    root: Path,
) -> None:
    """Record that a person has read these items as they stand now."""
    ledger, ids, _ = _open(root, names)
    if objections and len(ids) > 1:
        raise click.UsageError("An objection is about one item. Name only that one.")
    if not all(one_line(text) for _, text in objections):
        raise click.UsageError("An objection needs a text.")
    with refusals(click.UsageError):
        raised = tuple(Objection(place(ledger.library.items[ids[0]], a), t) for a, t in objections)
    review = Review("audit", not (fail or raised), by, objections=raised, note=note)
    for id in ids:
        with _writing(root, id):
            ledger.record(id, review)
        verdict = "passes" if review.passed else "fails"
        click.echo(inert(f"{id} {verdict} its audit by {by}: {shown_path(root, _file(id))}"))


@command.command()
@optional_ids
@click.option("--by", required=True, callback=_name, metavar="NAME", help="Who vouches for them.")
@library_option
def adopt(names: tuple[str, ...], by: str, root: Path) -> None:
    """Make front-matter reviews count, for today's text.

    A record is adopted once: this never revives a stale one.
    """
    ledger, ids, skipped = _open(root, names)
    counts = []
    with without_collection(), progress("Adopting") as advance:
        for id in ids:
            with _writing(root, id):
                counts.append(ledger.adopt(id, by))
            advance(len(counts), len(ids))
    items = counted(sum(map(bool, counts)), "item")
    click.echo(f"Adopted {counted(sum(counts), 'record')} of {items}.")
    sys.exit(1 if skipped else 0)


@command.command("list")
@library_option
def list_(root: Path) -> None:
    """List what waits for a reviewer, most depended-on first."""
    ledger, ids, skipped = _open(root, ())
    with without_collection():
        waiting = backlog(ledger, ids)
    lines = [
        f"{entry.id} ({counted(entry.results_above, 'result')} above it)"
        + "".join(f"\n  {reason}" for reason in entry.reasons)
        for entry in waiting
    ]
    click.echo(inert("\n".join([*lines, f"{counted(len(waiting), 'item')} to review."])))
    sys.exit(1 if skipped else 0)


@command.command()
@optional_ids
@click.option("--model", required=True, callback=_name, help="The model's name on the server.")
@click.option(
    "--jobs", type=click.IntRange(1, 64), default=4, show_default=True, help="Requests at a time."
)
@library_option
def judge(names: tuple[str, ...], model: str, jobs: int, root: Path) -> None:
    """Ask a model to review proofs: all of them, without IDs.

    OPENAI_API_KEY and OPENAI_BASE_URL choose the server. What the model has already judged in its
    present form is skipped, so an interrupted run resumes.
    """
    if not find_spec("openai"):
        raise click.ClickException("The judge needs the `openai` package: pip install openai")
    from lemmary.reviews.judge import Judge, Unavailable, has_judged, wrote

    ledger, ids, skipped = _open(root, names)
    tally: Counter[str] = Counter()
    due = []
    for id in ids:
        item = ledger.library.items[id]
        if names and not item.proof:
            raise click.UsageError(f"{id} has no proof to judge.")
        if names and wrote(model, item):
            raise click.UsageError(f"{model} wrote {id}, and cannot judge it. Name another model.")
        if item.proof and wrote(model, item):
            tally["written by this model"] += 1
        elif item.proof and has_judged(ledger, id, model):
            tally["already judged"] += 1
        elif item.proof:
            due.append(id)
    ledger.digests.prepare(due)
    try:
        with refusals(), progress("Judging") as advance:
            outcomes = Judge(model).review_all(ledger, due, jobs) if due else ()
            for done, (id, outcome) in enumerate(outcomes, 1):
                tally[_echo_outcome(id, outcome)] += 1
                advance(done, len(due))
    except Unavailable as error:
        raise click.ClickException(inert(str(error))) from None
    finally:
        if tally or not due:
            click.echo(f"{', '.join(f'{n:,} {what}' for what, n in tally.items()) or 'No proofs'}.")
    sys.exit(1 if skipped or tally["not recorded"] else 0)


def _echo_outcome(id: str, outcome: Review | Refusal) -> str:
    if isinstance(outcome, Refusal):
        click.echo(inert(f"{id}: nothing recorded. {outcome.message}"))
        return "not recorded"
    objections = "".join(f"\n  {o.at or 'item'}: {o.text}" for o in outcome.objections)
    click.echo(inert(f"{id}: {'pass' if outcome.passed else 'fail'}{objections}"))
    return "passed" if outcome.passed else "objected to"


def _open(root: Path, names: tuple[str, ...]) -> tuple[Ledger, list[str], list[Diagnostic]]:
    """What cannot be read ends a run with IDs, and is left out of a run over everything."""
    library, graph, found = open_library(root)
    ids = resolve_ids(library, names) if names else list(library.items)
    with without_collection():
        ledger = Ledger(library, graph)
    read = {*ids, *(dep for id in ids for dep in graph.deps[id])}
    problems = [d for d in found + ledger.problems if d.item in read or not names]
    problems += [d for d in found if names and d.file == MACROS]
    echo_findings(root, problems)
    if problems and names:
        raise click.ClickException("Nothing is recorded until this is mended.")
    broken = {problem.item for problem in problems}
    return ledger, [id for id in ids if broken.isdisjoint((id, *graph.deps[id]))], problems


def _file(id: str) -> str:
    return f"{FOLDER}/{id}.yml"


@contextmanager
def _writing(root: Path, id: str) -> Iterator[None]:
    with refusals(
        lambda message: click.ClickException(f"{shown_path(root, _file(id))}: {message}")
    ):
        yield
