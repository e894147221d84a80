"""`lemmary mutate`."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import click

from lemmary.checks.mutation import Mutant, Trial, mutate
from lemmary.cli.opening import open_library
from lemmary.cli.options import echo_findings, library_option, progress, resolve_ids, usage_errors
from lemmary.model.item import KINDS
from lemmary.reporting import counted, inert, shown_path

_CONTEXT = 60


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@library_option
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(KINDS),
    multiple=True,
    help="Only items of this kind. Repeat it for several.",
)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
def command(ids: tuple[str, ...], root: Path, kinds: tuple[str, ...], form: str) -> None:
    """List changes to formulas that no check notices.

    Each numeral and each relation sign is altered in turn, in memory. This is advice, and
    survivors do not change the exit code: some altered formulas are still true.
    """
    library, graph, found = open_library(root)
    chosen = resolve_ids(library, ids) or [
        id for id, item in library.items.items() if item.is_result or id in library.checks
    ]
    chosen = [id for id in chosen if not kinds or library.items[id].kind in kinds]
    with usage_errors(), progress("Mutating") as advance:
        trials = mutate(library, graph, chosen, advance)
    if form == "json":
        items = {trial.item.id: _as_data(root, trial) for trial in trials}
        click.echo(json.dumps({"items": items, **_counts(trials)}, indent=2))
    else:
        # A file that could not be read has formulas that are missing from the figures.
        echo_findings(
            root, [d for d in found if d.severity == "error" and (not ids or d.item in chosen)]
        )
        click.echo(inert("\n".join(_as_text(root, trials))))


def _counts(trials: Iterable[Trial]) -> dict[str, dict[str, int]]:
    fates = Counter((m.change.kind, m.fate) for trial in trials for m in trial.mutants)
    return {
        f"{kind}s": {
            "total": sum(count for (of, _), count in fates.items() if of == kind),
            "guarded": fates[kind, "failed"] + fates[kind, "unconfirmed"],
            "failed": fates[kind, "failed"],
            "unconfirmed": fates[kind, "unconfirmed"],
        }
        for kind in ("numeral", "relation")
    }


def _survivors(trial: Trial) -> list[Mutant]:
    return [mutant for mutant in trial.mutants if mutant.fate == "survived"]


def _as_data(root: Path, trial: Trial) -> dict[str, object]:
    survivors = [
        {
            "file": shown_path(root, trial.item.file),
            "line": mutant.line,
            "kind": mutant.change.kind,
            "before": mutant.change.before,
            "after": mutant.change.after,
            "formula": mutant.change.tex,
        }
        for mutant in _survivors(trial)
    ]
    return {"check": trial.check, **_counts([trial]), "survivors": survivors}


def _as_text(root: Path, trials: list[Trial]) -> Iterable[str]:
    for trial in trials:
        for mutant in _survivors(trial) if trial.check == "passes" else ():
            change, place = mutant.change, f"{shown_path(root, trial.item.file)}:{mutant.line}"
            start, end = max(change.offset - _CONTEXT, 0), change.offset + _CONTEXT
            excerpt = "…" * (start > 0) + change.tex[start:end] + "…" * (end < len(change.tex))
            yield f"{place}: {change.before} → {change.after} survives: {' '.join(excerpt.split())}"
    if any(_survivors(trial) for trial in trials if trial.check == "passes"):
        yield ""
    width = max((len(trial.item.id) for trial in trials), default=0)
    for trial in trials:
        if trial.check == "fails":
            yield f"{trial.item.id:{width}}  left out: its check fails on the unaltered page"
        elif trial.mutants:
            share = _share(_counts([trial])["numerals"], "numeral")
            yield f"{trial.item.id:{width}}  {share}" + "; no check" * (trial.check == "missing")
    numerals, relations = _counts(trials).values()
    tried = counted(sum(trial.check != "fails" for trial in trials), "item")
    yield f"In {tried}: {_share(numerals, 'numeral')}, {_share(relations, 'relation')}."


def _share(counts: dict[str, int], noun: str) -> str:
    if not counts["total"]:
        return f"no {noun}s"
    # Rounded down, so that 89.9% does not read as 90%.
    percent = 100 * counts["guarded"] // counts["total"]
    softly = f", {counts['unconfirmed']:,} only by turning unconfirmed" * bool(
        counts["unconfirmed"]
    )
    return f"{counts['guarded']:,} of {counted(counts['total'], noun)} guarded ({percent}%{softly})"
