"""The command line: `python -m benchmarks --help`."""

import os
import platform
import tempfile
from collections.abc import Callable, Collection, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

import click
import psutil

from benchmarks.bench import Bench
from benchmarks.measuring import Failed
from benchmarks.peers.builders import PEERS
from benchmarks.rows import browser, builds, checks, commands, rebuilds, scale
from benchmarks.tables import HEAD, Line
from lemmary.parallel import cores

ROWS: dict[str, Callable[[Bench], Iterator[Line]]] = {
    "cold": builds.cold,
    "edit": rebuilds.edit,
    "serve": rebuilds.serve,
    "memory": builds.memory,
    "check": checks.one,
    "checks": checks.many,
    "reading": browser.reading,
    "scale": scale.growth,
    "finding": browser.finding,
    "commands": commands.commands,
    "shapes": scale.shapes,
}
F = TypeVar("F", bound=Callable[..., Any])
PACKAGES = ("lemmary", "mkdocs", "mkdocs-material", "pytest", "pytest-xdist")


def _some_of(name: str, known: Collection[str], help: str) -> Callable[[F], F]:
    def split(context: click.Context, parameter: click.Parameter, value: str) -> list[str]:
        choice = click.Choice([*known, "none"])
        names = [choice.convert(word, parameter, context) for word in value.split(",")]
        return [name for name in names if name != "none"]

    return click.option(name, default=",".join(known), callback=split, metavar="A,B", help=help)


def _count(name: str, default: int, help: str) -> Callable[[F], F]:
    return click.option(name, default=default, type=click.IntRange(1), metavar="N", help=help)


@click.command(context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.option(
    "--library",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The main library, which is copied. Without it, one is generated.",
)
@_some_of("--only", ROWS, "The rows to run.")
@_some_of("--peers", PEERS, "The peers to run. With `none`, only Lemmary runs.")
@_count("--items", 3000, "Items in the generated library.")
@_count("--large", 30_000, "Items in the large library.")
@_count("--checks", 2000, "Small numpy checks.")
@_count("--dependants", 5000, "Items that rest on one.")
@_count("--depth", 10_000, "Items in the chain.")
@_count("--topic", 500, "Items in the long topic.")
@_count("--repeat", 3, "Runs of which each time is the median.")
@_count("--budget", 45, "Seconds after which a measurement is not repeated again.")
def main(only: list[str], **settings: Any) -> None:
    """Time Lemmary beside its peers, and print Markdown tables.

    The exit code is 1 if some work failed. A missed target does not change it.
    """
    if settings["library"] and not (settings["library"] / "items").is_dir():
        raise click.BadParameter("It has no items/ folder.", param_hint="--library")
    click.echo(_machine())
    with tempfile.TemporaryDirectory(prefix="lemmary-bench-") as scratch:
        # This process reads libraries too, and must warm no cache but its own.
        os.environ["LEMMARY_CACHE_DIR"] = f"{scratch}/cache"
        bench = Bench(Path(scratch), **settings)
        finished = [_print_row(name, bench) for name in only]
    raise SystemExit(not all(finished))


def _print_row(name: str, bench: Bench) -> bool:
    click.echo(f"\n### {name}: {ROWS[name].__doc__}\n\n{HEAD}")
    finished = True
    try:
        for line in ROWS[name](bench):
            click.echo(str(line))
            finished &= not line.failed
    except Failed as failure:
        click.echo(str(Line("The rest of this table", note=str(failure), failed=True)))
        return False
    return finished


def _machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    return (
        f"{cores()} cores of {models[0] if models else platform.machine()}, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, Linux {platform.release()}, "
        f"load {os.getloadavg()[0]:.1f} at the start. Python {platform.python_version()}, "
        f"{', '.join(f'{name} {version(name)}' for name in PACKAGES)}.\n\n"
        "Times are wall-clock medians of n runs. A ratio is the other figure over Lemmary's, "
        "or the inverse where the target is a ceiling."
    )


if __name__ == "__main__":
    main()
