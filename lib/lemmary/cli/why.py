"""`lemmary why`."""

from itertools import pairwise
from pathlib import Path

import click

from lemmary.cli.opening import open_library
from lemmary.cli.options import library_option, resolve_ids
from lemmary.reporting import shown_path


@click.command("why")
@click.argument("a")
@click.argument("b")
@library_option
def command(a: str, b: str, root: Path) -> None:
    """Show how A rests on B.

    This is a shortest chain, with the line that makes each link.
    """
    library, graph, _ = open_library(root)
    [user], [used] = resolve_ids(library, [a]), resolve_ids(library, [b])
    if user == used:
        raise click.UsageError(f"Both name {user}. Give two items.")
    if not (chain := graph.path(user, used)):
        converse = f", but {used} rests on {user}" if graph.path(used, user) else ""
        click.echo(f"{user} does not rest on {used}{converse}.")
        raise SystemExit(1)
    lines = [user]
    for above, below in pairwise(chain):
        item = library.items[above]
        links = [
            link for link in item.dependency_links() if library.names.get(link.target) == below
        ]
        # A fact or a step says more than an entry of `deps`.
        line = min(links, key=lambda link: link in item.deps).line
        lines.append(f"  rests on {below}  ({shown_path(root, item.file)}:{line})")
    click.echo("\n".join(lines))
