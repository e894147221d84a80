"""A site in a scratch folder: its sources in content/, its output in site/, and its own cache."""

import shutil
import sys
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from benchmarks.measuring import Command, Failed, Figure, peak_memory, seconds
from benchmarks.peers.pages import page_paths
from benchmarks.templating import render, write
from lemmary.model.library import Library
from lemmary.reading.library import read_library

BIN = Path(sys.executable).parent


class Project:
    def __init__(self, name: str, folder: Path) -> None:
        self.name, self.folder = name, folder
        self.content, self.site, self.cache = folder / "content", folder / "site", folder / ".cache"
        self.commands: Sequence[Command] = ()
        self.pages: list[str] = []
        self.search_index = ""
        """A pattern for the files that show that the site can be searched."""

    def clean(self) -> None:
        for folder in (self.site, self.cache):
            shutil.rmtree(folder, ignore_errors=True)

    def build(self) -> Figure:
        figure = seconds(*self.commands)
        self.verify()
        return figure

    def cold(self) -> Figure:
        self.clean()
        return self.build()

    def memory(self) -> Figure:
        self.clean()
        figure = peak_memory(*self.commands)
        self.verify()
        return figure

    def page(self, path: str) -> Path:
        return self.site / path / "index.html"

    def verify(self) -> None:
        for path in self.pages:
            if not self.page(path).is_file() or b"</h1>" not in self.page(path).read_bytes():
                raise Failed(f"{self.name} did not build {path}")
        if not any(self.site.glob(self.search_index)):
            raise Failed(f"{self.name} built no search index")


class Lemmary(Project):
    def __init__(self, folder: Path) -> None:
        """`folder` holds content/ already."""
        super().__init__("Lemmary", folder)
        write(folder / "mkdocs.yml", render("lemmary-mkdocs.yml"))
        self.commands = [self.command("mkdocs", "build")]
        self.search_index = "assets/**/*.pf_index"
        self.pages = page_paths(self.library)

    @cached_property
    def library(self) -> Library:
        """As it was before any edit."""
        return read_library(self.content)[0]

    def command(self, program: str, *arguments: str) -> Command:
        environment = {"LEMMARY_CACHE_DIR": str(self.cache)}
        return Command([BIN / program, *arguments], self.folder, environment)
