"""`lemmary diff`."""

from functools import partial
from pathlib import Path

import click

from lemmary.assessment import assess
from lemmary.checks.results import check_items
from lemmary.cli.opening import refusals
from lemmary.cli.options import library_option, progress
from lemmary.contributing.comparison import Comparison
from lemmary.contributing.report import report
from lemmary.contributing.revision import Revision
from lemmary.parallel import without_collection


@click.command("diff")
@click.argument("base")
@library_option
def command(base: str, root: Path) -> None:
    """Report in Markdown what changed since the git revision BASE.

    As in a pull request, it starts where your branch left BASE. Uncommitted work counts.
    """
    if not root.is_dir():
        raise click.UsageError(f"There is no folder {root}. Name a library with --library.")
    with refusals(click.UsageError):
        revision = Revision(root, base)
    with refusals(), revision.unpacked() as earlier, progress("Checking") as advance:
        run = partial(check_items, progress=advance)
        after = assess(root, run=run)
        before = assess(earlier(), run=run)
        with without_collection():
            text = report(Comparison(before, after), revision)
    click.echo(text.encode(), nl=False)
