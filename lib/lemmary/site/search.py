"""The site's search indexes: a few of the library, and a small one of the other pages."""

from collections.abc import Iterator
from functools import cached_property
from zlib import crc32

from lemmary import cache
from lemmary.progress import progress
from lemmary.shelf import Shelf
from lemmary.site.addresses import ASSETS
from lemmary.site.documents import Documents
from lemmary.site.kit import Kit
from lemmary.site.pagefind import Index
from lemmary.site.routes import Route

SEARCH = f"{ASSETS}/search"
USUAL_SHARDS = 4
SMALLEST_SHARD = 500
LARGEST_SHARD = 5000
"""Pagefind holds up to 150 KB for each stub, so large shards also take turns."""


class Search:
    def __init__(self, kit: Kit, routes: list[Route], language: str) -> None:
        self.kit, self.routes, self.language = kit, routes, language
        self.documents = Documents(kit)
        self.pages: list[tuple[str, str, str, str]] = []

    def start(self) -> None:
        """Let Pagefind work on the library while the rest of the build goes on."""
        due = [index for index in self._library if index.files is None]
        for index in due if sum(len(index.stubs) for index in due) <= LARGEST_SHARD else due[:1]:
            index.start()

    def make_room(self) -> None:
        """Wait for all shards under way but one, so that their memory is free for writing pages."""
        running = [index for index in self._library if index.process and index.files is None]
        for index in running[1:]:
            index.finish()

    def add_page(self, url: str, label: str, title: str, text: str) -> None:
        """Ordinary pages are known only late in a build, which is why they have their own index."""
        self.pages.append((url, label, title, text))

    def files(self) -> Iterator[tuple[str, bytes]]:
        url = self.kit.addresses.url
        overviews = [
            (url(r.path), r.title(), r.title(), "") for r in self.routes if "/" not in r.path
        ]
        pages = self._index("pages", [self.documents.document(*p) for p in self.pages + overviews])
        indexes = [pages, *self._library]
        yield f"{SEARCH}/count.json", b"%d" % len(indexes)
        with progress("Indexing") as advance:
            for number, index in enumerate(indexes):
                advance(number, len(indexes))
                for running in indexes[number : number + 2]:
                    running.start()
                for name, data in index.finish().items():
                    yield f"{SEARCH}/{number}/{name}", data

    @cached_property
    def _library(self) -> list[Index]:
        """An edit makes Pagefind read a whole index again, so a large library has several."""
        documents, library = self.documents, self.kit.library
        ids = {documents.key(id): id for id in library.items}
        shelf: Shelf[str] = Shelf("stubs", library.root, str, batch=400, rounds=1)
        stubs = shelf.fetch(list(ids), lambda keys: [documents.of_item(ids[key]) for key in keys])
        count = min(USUAL_SHARDS, len(stubs) // SMALLEST_SHARD + 1)
        count = max(count, len(stubs) // LARGEST_SHARD + 1)
        shards: list[list[str]] = [documents.of_shelves(), *([] for _ in range(count - 1))]
        for id, stub in zip(ids.values(), stubs, strict=True):
            shards[crc32(id.encode()) % count].append(stub)
        return [self._index(str(number), shard) for number, shard in enumerate(shards)]

    def _index(self, name: str, stubs: list[str]) -> Index:
        root = cache.digest(str(self.kit.library.root.resolve()))
        return Index(f"search-{name}/{root}", stubs, self.language)
