"""The peers that are no dependency of Lemmary. They are installed on first use."""

import shutil
import sys
from pathlib import Path

from benchmarks.measuring import Command, Failed

CHECKOUT = Path(__file__).parents[2]
HOME = CHECKOUT / ".venv-bench"


def zensical() -> Path:
    if not (program := HOME / "bin/zensical").exists():
        Command([sys.executable, "-m", "venv", HOME], CHECKOUT).run()
        Command([HOME / "bin/pip", "install", "zensical"], CHECKOUT).run()
    return program


def hugo() -> Path:
    if found := shutil.which("hugo"):
        return Path(found).absolute()
    if not (program := HOME / "hugo/bin/hugo").exists():
        if not shutil.which("micromamba"):
            raise Failed("neither hugo nor micromamba is on PATH")
        options: list[str | Path] = ["--yes", "--prefix", HOME / "hugo", "--channel", "conda-forge"]
        Command(["micromamba", "create", *options, "hugo"], CHECKOUT).run()
    return program
