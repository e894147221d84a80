"""Where each page lies. A path such as `items/lem-a` has no extension and no leading slash."""

from dataclasses import dataclass
from functools import cache
from urllib.parse import quote

from lemmary.site.markers import ITEMS, ROOT

ASSETS = "assets/lemmary"


@dataclass(frozen=True)
class Addresses:
    directory_urls: bool = True
    site_url: str = ""

    def file(self, path: str) -> str:
        """The file under the site's folder. A path that ends in a slash is a folder's index."""
        if not path or path.endswith("/"):
            return f"{path}index.html"
        return f"{path}/index.html" if self.directory_urls else f"{path}.html"

    def url(self, path: str) -> str:
        """From the site's root."""
        file = self.file(_quoted(path))
        return file.removesuffix("index.html") if self.directory_urls else file

    def href(self, path: str) -> str:
        url = self.url(path)
        return url.replace("items/", ITEMS, 1) if url.startswith("items/") else ROOT + url

    def canonical(self, path: str) -> str:
        return f"{self.site_url.rstrip('/')}/{self.url(path)}" if self.site_url else ""

    def way_up(self, path: str) -> str:
        """What ROOT stands for on this page."""
        return "../" * self.file(path).count("/") or "./"


def item_path(id: str) -> str:
    return f"items/{id}"


def topic_path(id: str) -> str:
    """A topic named `index` would take its category's file, so it gets another name."""
    return f"library/{id}-topic" if id.rpartition("/")[2] == "index" else f"library/{id}"


def category_path(id: str) -> str:
    return f"library/{id}/"


_quoted = cache(quote)
