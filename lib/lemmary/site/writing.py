"""Put a site's files in its folder: all at once for a build, or one by one for a preview."""

import os
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from markupsafe import escape

from lemmary import cache
from lemmary.parallel import spread, without_collection
from lemmary.site import exports
from lemmary.site.addresses import ASSETS
from lemmary.site.assets import assets
from lemmary.site.documents import Documents
from lemmary.site.kit import Kit
from lemmary.site.markers import ROOT, Stamp
from lemmary.site.routes import Route, redirects, routes
from lemmary.site.search import Index

Frames = Callable[[str], Stamp]
"""The theme around a page, given the path that the navigation marks as current.

Its holes are `title`, `description`, `canonical`, `contents` and `content`.
"""
SMALLEST_BATCH = 40
SEARCH = f"{ASSETS}/search"
EXPORTS = {"library.json": exports.library_json, f"{ASSETS}/graph.json": exports.explorer_json}


class Site:
    def __init__(self, kit: Kit, folder: Path, language: str = "en") -> None:
        self.kit, self.folder, self.language = kit, folder, language
        self.documents = Documents(kit)
        self.page_stubs: list[str] = []
        """The search stubs of the ordinary pages."""
        self.routes = routes(kit)
        self.frames: Frames

    def write_all(self, taken: Callable[[str], bool]) -> None:
        """`taken` says which files the theme or the author has supplied already."""
        jobs = [job for file, job in self._jobs.items() if not taken(file)]
        self._prepare()
        with without_collection():
            spread(lambda batch: [job() for job in batch] and None, jobs, SMALLEST_BATCH, rounds=3)
        self._write_search()

    def start_search(self) -> None:
        """Let Pagefind work on the library while the rest of the build goes on."""
        self._library_index.start()

    def write_one(self, file: str) -> None:
        """Write this file if it is one of ours and is not there yet."""
        if (job := self._jobs.get(file)) and not (self.folder / file).exists():
            job()
        elif file.startswith(f"{SEARCH}/") and not (self.folder / SEARCH).exists():
            self._write_search()

    @cached_property
    def _library_index(self) -> Index:
        documents = self.documents
        batches = spread(
            lambda ids: list(map(documents.of_item, ids)), list(self.kit.library.items), 200
        )
        stubs = [stub for batch in batches for stub in batch] + documents.of_shelves()
        return self._index("library", stubs)

    def _index(self, name: str, stubs: list[str]) -> Index:
        root = cache.digest(str(self.kit.library.root.resolve()))
        return Index(f"search/{root}-{name}", stubs, self.language)

    def _write_search(self) -> None:
        """Ordinary pages are known only late in a build, so they have a small index of their own."""
        overviews = [
            self.documents.document(self.kit.addresses.url(route.path), name, name, "")
            for route in self.routes
            if "/" not in route.path and (name := str(route.title()))
        ]
        pages = self._index("pages", self.page_stubs + overviews)
        for folder, index in (("pages", pages), ("library", self._library_index)):
            for name, data in index.finish().items():
                self._write(f"{SEARCH}/{folder}/{name}", data)

    @cached_property
    def _jobs(self) -> dict[str, Callable[[], None]]:
        kit, file = self.kit, self.kit.addresses.file
        jobs: dict[str, Callable[[], None]] = {}
        jobs |= {file(route.path): partial(self._page, route) for route in self.routes}
        jobs |= {
            file(path): partial(self._redirect, path, id) for path, id in redirects(kit).items()
        }
        jobs |= {name: partial(self._write, name, data) for name, data in assets()}
        for name, export in EXPORTS.items():
            jobs[name] = partial(self._export, name, export)
        return jobs

    def _export(self, name: str, export: Callable[[Kit], bytes]) -> None:
        self._write(name, export(self.kit))

    def _prepare(self) -> None:
        """Do once what every fork would otherwise do again."""
        self.frames(self.routes[0].home or self.routes[0].path)
        self.kit.closure, self.kit.shelves, self.kit.graph.justified  # noqa: B018

    def _page(self, route: Route) -> None:
        page, addresses = route.render(), self.kit.addresses
        html = self.frames(route.path if route.home is None else route.home).fill(
            title=escape(page.title),
            description=escape(page.description),
            canonical=escape(addresses.canonical(route.path)),
            contents=self.kit.macros("entries").contents(page.contents),
            content=page.content,
        )
        self._write_html(route.path, html)
        wanted = self.kit.prose.media.wanted
        while wanted:
            name, image = wanted.popitem()
            self._write(name, image.read_bytes())

    def _redirect(self, path: str, id: str) -> None:
        self._write_html(path, self.kit.render("redirect", id=id))

    def _write_html(self, path: str, html: str) -> None:
        addresses = self.kit.addresses
        self._write(addresses.file(path), str.replace(html, ROOT, addresses.way_up(path)).encode())

    def _write(self, name: str, data: bytes) -> None:
        path = f"{self.folder}/{name}"
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(data)
