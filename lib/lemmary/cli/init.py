"""`lemmary init`."""

import re
import shlex
from pathlib import Path

import click

from lemmary.cli.opening import refusals
from lemmary.contributing.origin import installed_from
from lemmary.contributing.scaffold import create, library_files


def _owner(ctx: click.Context, parameter: click.Parameter, value: str) -> str:
    if value and not re.fullmatch(r"@[\w-]+(/[\w.-]+)?|[\w.+-]+@[\w.-]+", value):
        raise click.BadParameter("Give @user, @organisation/team or an email address.")
    return value


@click.command("init")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--name", help="The site's name. By default, the folder's.")
@click.option("--owner", default="", callback=_owner, help="Who approves reviews, such as @you.")
def command(folder: Path, name: str | None, owner: str) -> None:
    """Start a library in DIR.

    It comes with a worked example and GitHub workflows, and builds at once.
    """
    origin = installed_from()
    with refusals():
        create(folder, library_files(name or folder.resolve().name or "Library", owner, origin))
    enter = f"  cd {shlex.quote(str(folder))}\n" * (folder.resolve() != Path.cwd())
    click.echo(f"Started a library in {folder}. Try it:\n\n{enter}  lemmary check\n  mkdocs serve")
    unset = [
        *["In requirements.txt, say where to install Lemmary from."] * (not origin),
        *["In .github/CODEOWNERS, name who approves reviews."] * (not owner),
        "Follow “For maintainers” in content/contributing.md.",
    ]
    click.echo("\n  ".join(["\nBefore you publish it on GitHub:\n", *unset]))
