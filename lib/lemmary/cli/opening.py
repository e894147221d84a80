"""What the commands that read a library without checking it share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from lemmary.graph.dependencies import Dependencies
from lemmary.model.diagnostic import Diagnostic, Refusal
from lemmary.model.library import Library
from lemmary.parallel import without_collection
from lemmary.reading.library import read_library
from lemmary.reporting import inert


def open_library(root: Path) -> tuple[Library, Dependencies, list[Diagnostic]]:
    with without_collection():
        library, found = read_library(root)
        if not library.items:
            raise click.ClickException(
                f"There are no items in {root}. Name a library with --library."
            )
        return library, Dependencies(library), found


@contextmanager
def refusals(error: Callable[[str], Exception] = click.ClickException) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise error(inert(refusal.message)) from None
    except OSError as failure:
        raise error(inert(f"{failure.strerror}: {failure.filename}")) from None
