"""What the commands share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import click

from lemmary.assessment import UnknownItem, identify
from lemmary.checks.jobs import CannotCheck
from lemmary.model.diagnostic import Diagnostic
from lemmary.model.library import Library
from lemmary.progress import progress
from lemmary.reporting import describe_all

__all__ = ["echo_findings", "library_option", "progress", "resolve_ids", "usage_errors"]

library_option = click.option(
    "--library",
    "root",
    type=click.Path(path_type=Path),
    default="content",
    show_default=True,
    metavar="DIR",
    help="The folder that holds items/.",
)


@contextmanager
def usage_errors() -> Iterator[None]:
    try:
        yield
    except (UnknownItem, CannotCheck) as error:
        raise click.UsageError(str(error)) from None


def resolve_ids(library: Library, names: Iterable[str]) -> list[str]:
    """Ids from ids, aliases or paths. An unknown name is wrong usage."""
    with usage_errors():
        return list(dict.fromkeys(identify(library, name) for name in names))


def echo_findings(root: Path, found: Iterable[Diagnostic], summarise: bool = False) -> None:
    blocks = (block.partition(" ") for block in describe_all(root, found, summarise))
    click.echo("".join(f"{_coloured(label)} {rest}\n\n" for label, _, rest in blocks), nl=False)


@cache
def _coloured(label: str) -> str:
    return click.style(label, fg="red" if label.startswith("error") else "yellow", bold=True)
