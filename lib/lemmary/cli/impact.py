"""`lemmary impact`."""

from pathlib import Path

import click

from lemmary.cli.opening import open_library
from lemmary.cli.options import library_option, resolve_ids
from lemmary.reporting import counted


@click.command("impact")
@click.argument("name", metavar="ID")
@library_option
def command(name: str, root: Path) -> None:
    """List what rests on an item, directly and at any depth."""
    library, graph, _ = open_library(root)
    [id] = resolve_ids(library, [name])
    above, direct = graph.descendants(id) - {id}, set(graph.users[id]) - {id}
    groups = {
        "Directly": direct,
        "Through those": above - direct,
        "It shows these to be well defined": set(graph.justified[id]),
    }
    for heading, ids in groups.items():
        if ids:
            click.echo("\n  ".join([f"{heading}:", *sorted(ids)]))
    results = sum(library.items[other].is_result for other in above)
    click.echo(f"Resting on {id}: {counted(len(above), 'item')}, {counted(results, 'result')}.")
