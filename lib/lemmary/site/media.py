"""The addresses in an author's Markdown links and images."""

import posixpath
import re
from base64 import b64encode
from urllib.parse import quote, unquote

from lemmary.model.library import Library
from lemmary.reading.images import BITMAPS, REMOTE, image_file
from lemmary.site.addresses import Addresses, category_path, item_path, topic_path
from lemmary.site.markers import ROOT, SCOPE

WEB = re.compile(r"https?://|mailto:", re.I)


def web_address(url: str) -> str:
    """The address if it is one to follow, so that `javascript:` never becomes a link."""
    return url if WEB.match(url) else ""


def svg_address(svg: bytes) -> str:
    """An SVG may hold scripts. As data in an `<img>` it has no address at which they would run."""
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"


class Media:
    def __init__(self, library: Library, addresses: Addresses) -> None:
        self.library, self.addresses = library, addresses
        self.wanted: set[str] = set()
        """The images that pages have shown since the last write. No other is published."""

    def link(self, address: str, file: str) -> str:
        """Where a link in `file` leads, or nothing if it must not be followed."""
        if address.startswith("#"):
            return f"#{SCOPE}{address[1:]}"
        if REMOTE.match(address):
            return web_address(address)
        target, mark, fragment = address.partition("#")
        path = _beside(file, target)
        if path.endswith(".md"):
            return self.addresses.href(self._page(path.removesuffix(".md"))) + mark + fragment
        if path.lower().endswith(BITMAPS):
            return self.image(target, file)
        return ROOT + quote(path) + "/" * target.endswith("/") + mark + fragment

    def image(self, address: str, file: str) -> str:
        """The source of an image in the library, or nothing."""
        if (path := image_file(self.library.root, file, address)) is None:
            return ""
        if path.lower().endswith(".svg"):
            return svg_address((self.library.root / path).read_bytes())
        self.wanted.add(path)
        return ROOT + quote(path)

    def _page(self, stem: str) -> str:
        folder, _, name = stem.rpartition("/")
        if stem.startswith("items/") and name in self.library.names:
            return item_path(self.library.names[name])
        if name == "_category":
            return category_path(folder.removeprefix("library/"))
        if stem.startswith("library/"):
            return topic_path(stem.removeprefix("library/"))
        return stem.removesuffix(name) if name in ("index", "README") else stem


def _beside(file: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), unquote(address))).lstrip("/")
