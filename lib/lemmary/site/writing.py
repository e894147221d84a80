"""Put a site's files in its folder: all at once for a build, or one by one for a preview."""

import os
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from markupsafe import escape

from lemmary.parallel import spread, without_collection
from lemmary.site.assets import assets
from lemmary.site.kit import Kit
from lemmary.site.markers import ROOT, Stamp
from lemmary.site.routes import Route, redirects, routes

Frames = Callable[[str], Stamp]
"""The theme around a page, given the path that the navigation marks as current.

Its holes are `title`, `description`, `canonical`, `contents` and `content`.
"""
SMALLEST_BATCH = 40


class Site:
    def __init__(self, kit: Kit, folder: Path) -> None:
        self.kit, self.folder = kit, folder
        self.routes = routes(kit)
        self.frames: Frames

    def write_all(self, taken: Callable[[str], bool]) -> None:
        """`taken` says which files the theme or the author has supplied already."""
        jobs = [job for file, job in self._jobs.items() if not taken(file)]
        self._prepare()
        with without_collection():
            spread(lambda batch: [job() for job in batch] and None, jobs, SMALLEST_BATCH, rounds=3)

    def write_one(self, file: str) -> None:
        """Write this file if it is one of ours and is not there yet."""
        if (job := self._jobs.get(file)) and not (self.folder / file).exists():
            job()

    @cached_property
    def _jobs(self) -> dict[str, Callable[[], None]]:
        kit, file = self.kit, self.kit.addresses.file
        jobs: dict[str, Callable[[], None]] = {}
        jobs |= {file(route.path): partial(self._page, route) for route in self.routes}
        jobs |= {
            file(path): partial(self._redirect, path, id) for path, id in redirects(kit).items()
        }
        jobs |= {name: partial(self._write, name, data) for name, data in assets()}
        return jobs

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
