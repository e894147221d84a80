"""`lemmary rename`."""

from pathlib import Path

import click

from lemmary.cli.opening import open_library, refusals
from lemmary.cli.options import library_option, resolve_ids
from lemmary.contributing.edits import apply
from lemmary.contributing.rename import plan_rename
from lemmary.reporting import counted, shown_path


@click.command("rename")
@click.argument("old")
@click.argument("new")
@library_option
def command(old: str, new: str, root: Path) -> None:
    """Give an item a new id.

    This moves its files, rewrites references, and leaves the old id as an alias.
    """
    library, _, found = open_library(root)
    [old] = resolve_ids(library, [old])
    with refusals():
        plan = plan_rename(library, found, old, new)
        apply(root, plan)
    for source, target in plan.moves.items():
        click.echo(f"{shown_path(root, source)} → {shown_path(root, target)}")
    click.echo(f"Rewrote {counted(len(plan.edits), 'file')}. `{old}` is now an alias.")
