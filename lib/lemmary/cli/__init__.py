"""The command line. `lemmary NAME` runs `command` in the module NAME, and imports no other."""

import atexit
import sys
from importlib import import_module
from io import TextIOWrapper

import click

from lemmary.shelf import abandon

COMMANDS = ("check", "mutate", "init", "new", "rename", "why", "impact", "review", "diff", "schema")


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"lemmary.cli.{cmd_name}").command if cmd_name in COMMANDS else None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lemmary")
def main() -> None:
    """Check, review and maintain a library of mathematics."""
    atexit.register(abandon)
    # Messages quote mathematics, which a Windows pipe's code page cannot hold.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
