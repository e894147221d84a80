"""`lemmary check`."""

import sys
from functools import partial
from pathlib import Path

import click

from lemmary import reporting
from lemmary.assessment import Assessment, assess
from lemmary.checks.results import check_items
from lemmary.cli.options import echo_findings, library_option, progress, usage_errors


@click.command("check")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@library_option
@click.option("--format", "form", type=click.Choice(["text", "json", "github"]), default="text")
@click.option("--all", "everything", is_flag=True, help="On a terminal too, list every finding.")
def command(ids: tuple[str, ...], root: Path, form: str, everything: bool) -> None:
    """Run precheck and the checks.

    With IDs, only for those items and what they rest on.
    """
    with usage_errors(), progress("Checking") as advance:
        assessment = assess(root, ids, run=partial(check_items, progress=advance))
    _report(assessment, form, summarise=sys.stdout.isatty() and not everything)
    sys.exit(1 if assessment.errors else 0)


def _report(assessment: Assessment, form: str, summarise: bool) -> None:
    root = assessment.library.root
    if form == "json":
        click.echo(reporting.as_json(assessment))
        return
    if form == "github":
        for finding in assessment.diagnostics:
            click.echo(reporting.annotation(root, finding))
    else:
        echo_findings(root, assessment.diagnostics, summarise)
    click.echo(reporting.summary(assessment))
