"""`lemmary new`."""

from pathlib import Path

import click

from lemmary.cli.opening import refusals
from lemmary.cli.options import library_option
from lemmary.contributing.new import add_item
from lemmary.model.item import KINDS, Kind
from lemmary.reporting import shown_path


@click.command("new")
@click.argument("kind", type=click.Choice(KINDS, case_sensitive=False), metavar="KIND")
@click.argument("id")
@click.option("--topic", metavar="TOPIC", help="List the item at the end of this topic.")
@library_option
def command(kind: Kind, id: str, topic: str | None, root: Path) -> None:
    """Write an item and its check, which fails until you fill it in.

    KIND is definition, algorithm, theorem, lemma, proposition, corollary, example, counterexample,
    false-statement or remark.
    """
    with refusals():
        written, listed = add_item(root, kind, id, topic)
    for file in written:
        click.echo(f"Wrote {shown_path(root, file)}")
    if listed:
        click.echo(f"Listed it in {shown_path(root, listed)}")
    click.echo(f"Replace each TODO, then run: lemmary check {id}")
