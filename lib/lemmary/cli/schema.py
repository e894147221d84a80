"""`lemmary schema`."""

import click

from lemmary.contributing.schema import SCHEMAS, json_schema


@click.command("schema")
@click.argument("name", type=click.Choice(list(SCHEMAS)), default="item")
def command(name: str) -> None:
    """Print a JSON Schema for editors.

    It describes an item's or a topic's front matter, or lemmary.yml.
    """
    click.echo(json_schema(name), nl=False)
