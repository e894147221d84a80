"""Each peer, set up to build the same pages and to index them for search."""

import json
import re
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path

from pagefind_bin import get_executable

from benchmarks.measuring import Command
from benchmarks.peers import installation
from benchmarks.peers.pages import Pages, navigation, page_paths
from benchmarks.projects import BIN, Project
from benchmarks.templating import TEMPLATES, render, write
from lemmary.model.library import Library


class Peer(Project):
    by_url = False
    target = 10.0
    """How many times faster Lemmary's cold build should be."""

    def update(self, library: Library) -> None:
        """Write the pages that have changed."""
        self.pages = page_paths(library)
        for name, text in Pages(library, self.by_url).all():
            write(self.content / name, text)
        self.configure(library)

    def configure(self, library: Library) -> None:
        nav = json.dumps(navigation(library), ensure_ascii=False)
        settings = render("peer-mkdocs.yml", nav=nav, material=isinstance(self, Material))
        write(self.folder / "mkdocs.yml", settings)


class Material(Peer):
    def __init__(self, folder: Path) -> None:
        super().__init__(f"Material {version('mkdocs-material')}", folder)
        self.commands = [Command([BIN / "mkdocs", "build"], folder)]
        self.search_index = "search/search_index.json"


class Zensical(Peer):
    def __init__(self, folder: Path) -> None:
        program = installation.zensical()
        super().__init__(f"Zensical {_version(program, '--version')}", folder)
        self.commands = [Command([program, "build"], folder)]
        self.search_index = "search*.json"


class Hugo(Peer):
    by_url = True
    target = 1.5

    def __init__(self, folder: Path) -> None:
        program = installation.hugo()
        name = f"Hugo {_version(program, 'version')} with Pagefind {version('pagefind-bin')}"
        super().__init__(name, folder)
        self.commands = [
            Command([program, "build", "--cacheDir", self.cache], folder),
            Command([get_executable(), "--site", "site"], folder),
        ]
        self.search_index = "pagefind/index/*.pf_index"

    def configure(self, library: Library) -> None:
        shutil.copytree(TEMPLATES / "hugo", self.folder, dirs_exist_ok=True)


PEERS: dict[str, type[Hugo | Zensical | Material]] = {
    "hugo": Hugo,
    "zensical": Zensical,
    "material": Material,
}


def _version(program: Path, option: str) -> str:
    return str(
        re.findall(r"\d+(?:\.\d+)+", subprocess.check_output([program, option], text=True))[0]
    )
