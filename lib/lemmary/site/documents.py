"""What search knows of each page: a stub of plain text, with what a result shows."""

import html
import re
import zlib
from collections.abc import Iterable
from unicodedata import normalize

from lemmary import cache
from lemmary.model.text import Text
from lemmary.site.addresses import category_path, item_path, topic_path
from lemmary.site.kit import Kit
from lemmary.site.markers import Stamp, hole
from lemmary.site.plain import plain

FIELDS = ("url", "label", "kind", "status", "category", "title", "text", "keys")
IGNORED = re.compile(r"[\W_]+")


class Documents:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.stub = Stamp(kit.render("stub", **{name: hole(name) for name in FIELDS}))
        self.names, self.kinds = kit.macros("entries").name, kit.macros("words").KINDS
        self.code = cache.digest(cache.code_digest("site"), self.stub.parts, self.kinds)
        self.subjects = {id: kit.plain(c.title) for id, c in kit.library.categories.items()}

    def key(self, id: str) -> str:
        """A hash of all that the item's stub is made from."""
        kit, library = self.kit, self.kit.library
        title, status = library.items[id].title, kit.verdicts[id].status
        subject = self.subjects.get(library.homes.get(id, "").partition("/")[0])
        linked = title.links() and kit.plain(title)
        urls = kit.addresses.directory_urls
        return cache.digest(self.code, library.fingerprints[id], status, subject, linked, urls)

    def of_item(self, id: str) -> str:
        """Its title and statement. It has no other stub, however many topics inline it."""
        kit, item = self.kit, self.kit.library.items[id]
        text = " ".join([plain(section.body) for section in item.statement])
        return self.document(
            kit.addresses.url(item_path(id)),
            self.names(item, kit.prose.title(id)),
            kit.plain(item.title),
            text,
            kind=self.kinds[item.kind],
            status=kit.verdicts[id].status,
            place=kit.library.homes.get(id, ""),
            names=[id, item.title.source(), *(alias.target for alias in item.aliases)],
        )

    def of_shelves(self) -> list[str]:
        library = self.kit.library
        topics = [(topic_path(id), t.title, t.summary, id) for id, t in library.topics.items()]
        categories = [
            (category_path(id), c.title, c.overview, id) for id, c in library.categories.items()
        ]
        return [self._shelf("Topic", *topic) for topic in topics] + [
            self._shelf("Category", *category) for category in categories
        ]

    def _shelf(self, kind: str, path: str, title: Text, body: Text | None, place: str) -> str:
        kit = self.kit
        url, text = kit.addresses.url(path), plain(body) if body else ""
        return self.document(url, kit.prose.label(title), kit.plain(title), text, kind, place=place)

    def document(
        self,
        url: str,
        label: str,
        title: str,
        text: str,
        kind: str = "Page",
        status: str = "",
        place: str = "",
        names: Iterable[str] = (),
    ) -> str:
        """`label` is the title as HTML; `names` are further queries that must find it first."""
        keys = " ".join(dict.fromkeys(map(exact_key, [title, *names])))
        category = self.subjects.get(place.partition("/")[0], "")
        values = (url or "./", label, kind, status, category, title, text, keys)
        return self.stub.fill(
            **{k: html.escape(str(v)) for k, v in zip(FIELDS, values, strict=True)}
        )


def exact_key(name: str) -> str:
    """A word that only this name gives. search.js makes the same word of a query."""
    letters = IGNORED.sub("", normalize("NFKD", name).lower())
    return f"zq{zlib.crc32(letters.encode()):010d}"
