"""`lemmary check`."""

import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from lemmary import reporting
from lemmary.assessment import Assessment, assess
from lemmary.checks.confinement import describe
from lemmary.checks.head_start import HeadStart
from lemmary.checks.jobs import CannotCheck
from lemmary.checks.results import Account, check_items
from lemmary.checks.shards import Shard, require_outside_checkout, write_results
from lemmary.cli.options import echo_findings, library_option, progress, usage_errors
from lemmary.graph.dependencies import Dependencies
from lemmary.model.evidence import CheckResult
from lemmary.model.library import Library

_LINES_OF_OUTPUT, _COLUMNS_OF_OUTPUT = 20, 200


@click.command("check")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@library_option
@click.option("--format", "form", type=click.Choice(["text", "json", "github"]), default="text")
@click.option("--all", "everything", is_flag=True, help="On a terminal too, list every finding.")
@click.option("--no-cache", is_flag=True, help="Run every check, changed or not.")
@click.option("--shard", type=Shard.parse, metavar="I/N", help="Run the Ith of N shares only.")
@click.option(
    "--results",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="With --shard, save its results here. Without, reuse those that shards saved here.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run the checks on this Dask cluster.")
def command(
    ids: tuple[str, ...],
    root: Path,
    form: str,
    everything: bool,
    no_cache: bool,
    shard: Shard | None,
    results: Path | None,
    scheduler: str | None,
) -> None:
    """Run precheck and the checks.

    With IDs, only for those items and what they rest on.
    """
    if results and no_cache and not shard:
        raise click.UsageError("--no-cache runs every check, so it cannot reuse --results.")
    account, here, cluster = Account(), HeadStart(root, ids), None
    if scheduler:
        from lemmary.checks.cluster import Cluster

        cluster = Cluster(scheduler)

    def run(library: Library, graph: Dependencies, scope: list[str]) -> dict[str, CheckResult]:
        if shard and results:
            require_outside_checkout(results, root)
        with progress("Checking") as advance:
            found = check_items(
                library,
                graph,
                shard.share([id for id in scope if id in library.checks]) if shard else scope,
                cache=not no_cache,
                progress=advance,
                execute=(cluster or here).execute,
                merge=None if shard else results,
                account=account,
            )
        if shard and results:
            write_results(results, shard, account.by_key)
        return found

    try:
        with usage_errors(), closing(here):
            guess = here.guess if cluster is None else lambda layout: None
            assessment = assess(root, ids, run=run, on_survey=guess)
    except CannotCheck as error:
        raise click.UsageError(str(error)) from None

    summary = reporting.summary(assessment)
    if shard:
        # Any other status could be overturned by a check in another shard.
        failing = {id: v for id, v in assessment.verdicts.items() if v.status == "failing"}
        assessment = replace(assessment, verdicts=failing)
        errors = reporting.counted(len(assessment.errors), "error")
        summary = f"Shard {shard.number}/{shard.of}: {errors}."
    _report(assessment, form, summarise=sys.stdout.isatty() and not everything)
    if account.ran or account.reused:
        work = f"Ran {reporting.counted(account.ran, 'check')}, reused {account.reused:,}."
        for line in (*(cluster.describe() if cluster else [describe()]), work):
            click.echo(line, err=form == "json")
    if form != "json":
        click.echo(summary)
    sys.exit(1 if assessment.errors else 0)


def _report(assessment: Assessment, form: str, summarise: bool) -> None:
    root = assessment.library.root
    if form == "json":
        click.echo(reporting.as_json(assessment))
    elif form == "github":
        for finding in assessment.diagnostics:
            click.echo(reporting.annotation(root, finding))
    else:
        echo_findings(root, assessment.diagnostics, summarise)
        _echo_outputs(assessment)


def _echo_outputs(assessment: Assessment) -> None:
    """The end of what each failing check printed."""
    for id, verdict in assessment.verdicts.items():
        if verdict.check and not verdict.check.passed and verdict.check.output.strip():
            lines = verdict.check.output.rstrip().split("\n")[-_LINES_OF_OUTPUT:]
            quoted = "".join(f"  | {line[:_COLUMNS_OF_OUTPUT]}\n" for line in lines)
            click.echo(reporting.inert(f"output of {id}\n{quoted}"))
