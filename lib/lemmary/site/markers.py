"""Characters that stand for what depends on where a fragment ends up.

An item is rendered once and then shown at two depths of the site. The reader lets no control
character in, so an author's text cannot hold one.
"""

from zlib import crc32

from markupsafe import Markup

ROOT = "\x01"
"""The way up to the site's root, with its closing slash."""
SCOPE = "\x02"
"""What keeps the anchors of one item apart from those of the next."""
LEVEL = "\x03"
"""The level of the headings of an item's sections."""
HOLE = "\x04"
ITEMS = "\x05"
"""The way to the folder of items, which from an item's page does not lead through the root."""


def hole(name: str) -> Markup:
    return Markup(f"{HOLE}{name}{HOLE}")


class Stamp:
    """HTML that was rendered once with holes in it. What fills a hole is never searched again."""

    def __init__(self, html: str) -> None:
        self.parts = str(html).split(HOLE)
        self.names = self.parts[1::2]

    def fill(self, **values: str) -> str:
        parts = self.parts.copy()
        parts[1::2] = [values[name] for name in self.names]
        return "".join(parts)


def around(html: str) -> tuple[str, str]:
    """What stands before and after the one hole, for fragments too many to call a template for."""
    before, after = Stamp(html).parts[::2]
    return before, after


def scope(id: str) -> str:
    """What an item's anchors start with on a topic's page. Ids are long, and anchors are many."""
    return f"{crc32(id.encode()):08x}-"


def placed(html: str, scope: str = "", level: int = 2) -> Markup:
    """A fragment with its anchors and headings fitted to a page."""
    return Markup(str.replace(html, SCOPE, scope).replace(LEVEL, str(level)))


def rooted(html: str, to_root: str, to_items: str = "") -> bytes:
    """A page with its links fitted to its place in the site."""
    data = html.encode().replace(ITEMS.encode(), (to_items or f"{to_root}items/").encode())
    return data.replace(ROOT.encode(), to_root.encode())
