"""Put a site's files in its folder: all at once for a build, or one by one for a preview."""

import os
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple, Protocol

from markupsafe import escape

from lemmary.cache import digest
from lemmary.parallel import spread, without_collection
from lemmary.site import exports
from lemmary.site.addresses import ASSETS
from lemmary.site.assets import assets
from lemmary.site.inputs import Inputs
from lemmary.site.kit import Kit
from lemmary.site.markers import Stamp, rooted
from lemmary.site.previous import Previous, Record, record
from lemmary.site.routes import Route, redirects, routes
from lemmary.site.search import SEARCH, Search

SMALLEST_BATCH = 12


class Frames(Protocol):
    """The theme around our pages."""

    def around(self, route: Route) -> Stamp:
        """Its holes are `title`, `description`, `canonical`, `contents` and `content`."""

    def key(self, route: Route) -> str:
        """A hash that changes whenever that frame does, and is cheaper to get."""


class Output(NamedTuple):
    make: Callable[[], bytes]
    key: Callable[[], str | None] = lambda: None
    """A hash of all that it is made from, or None."""


class Site:
    frames: Frames
    """Set once the theme is ready, and before anything is written."""

    def __init__(self, kit: Kit, folder: Path, language: str = "en") -> None:
        self.kit, self.folder = kit, folder
        self.inputs = Inputs(kit)
        self.routes = routes(kit, self.inputs)
        self.search = Search(kit, self.routes, language)
        self.previous = Previous(folder)

    @cached_property
    def outputs(self) -> dict[str, Output]:
        """By their paths in the site. The search index and images come on top."""
        kit, file = self.kit, self.kit.addresses.file
        outputs = {
            "library.json": Output(partial(exports.library_json, kit)),
            f"{ASSETS}/graph.json": Output(
                partial(exports.explorer_json, kit), self.inputs.whole_graph
            ),
        }
        # The pages about the whole library take longest, so they go first.
        for route in sorted(self.routes, key=lambda route: "/" in route.path):
            outputs[file(route.path)] = Output(
                partial(self._page, route), partial(self._key, route)
            )
        for path, id in redirects(kit).items():
            outputs[file(path)] = Output(partial(self._redirect, path, id), partial(self._of, id))
        for name, data in assets():
            outputs[name] = Output(partial(bytes, data), partial(digest, data))
        return outputs

    def write_all(self, taken: Callable[[str], bool]) -> None:
        """`taken` says which files the theme or the author has supplied already."""
        with without_collection():
            keys = {name: out.key() for name, out in self.outputs.items() if not taken(name)}
            due = [name for name, key in keys.items() if not self.previous.holds(name, key)]

            def write(names: list[str]) -> dict[str, Record]:
                paths = {name: self._make(name) for name in names}
                return {name: record(path, keys[name] or "") for name, path in paths.items()}

            self.search.make_room()
            batches = spread(write, due, SMALLEST_BATCH, rounds=12, label="Writing")()
            self.previous.remember({k: v for batch in batches for k, v in batch.items()})
            self._write_search()

    def write_one(self, name: str) -> None:
        """Write this file if it is one of ours and is not there yet."""
        if name in self.outputs and not (self.folder / name).exists():
            self._make(name)
        elif name.startswith(f"{SEARCH}/") and not (self.folder / SEARCH).exists():
            self._write_search()

    def _make(self, name: str) -> str:
        path = self._write(name, self.outputs[name].make())
        wanted = self.kit.prose.media.wanted
        while wanted:
            image = wanted.pop()
            self._write(image, (self.kit.library.root / image).read_bytes())
        return path

    def _write_search(self) -> None:
        for name, data in self.search.files():
            self._write(name, data)

    def _key(self, route: Route) -> str | None:
        return (key := route.key()) and key + self.frames.key(route)

    def _of(self, id: str) -> str:
        return self.inputs.common + id

    def _page(self, route: Route) -> bytes:
        page = route.render()
        html = self.frames.around(route).fill(
            title=escape(page.title),
            description=escape(page.description),
            canonical=escape(self.kit.addresses.canonical(route.path)),
            contents=self.kit.contents(page.contents),
            content=page.content,
        )
        return self._rooted(route.path, html)

    def _redirect(self, path: str, id: str) -> bytes:
        return self._rooted(path, str(self.kit.render("redirect", id=id)))

    def _rooted(self, path: str, html: str) -> bytes:
        up = self.kit.addresses.way_up(path)
        return rooted(html, up, (up[3:] or "./") if path.startswith("items/") else "")

    def _write(self, name: str, data: bytes) -> str:
        path = f"{self.folder}/{name}"
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(data)
        return path
