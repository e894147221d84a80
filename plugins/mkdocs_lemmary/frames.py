"""The theme's page around ours. All the items of one section of the navigation share a frame."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

import jinja2
from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents

from lemmary.cache import digest
from lemmary.site.markers import HOLE, ROOT, Stamp, hole
from lemmary.site.routes import Route
from mkdocs_lemmary.files import Stamped

BASE = "lemmary-site-root"
"""The base URL of a frame. Unlike ROOT, it comes through JSON and URL quoting unchanged."""
HOME = "lemmary-home-topic"
"""The title and the URL of an item's topic, in the frame that it shares with other topics."""
INDENTATION = re.compile(r"\n\s+")
BLOCK_BREAK = re.compile(r"\n(?=</?(?:div|li|ul|nav|label|input|meta|link|form|script|main)\b)")


class Frames:
    def __init__(
        self,
        env: jinja2.Environment,
        nav: Navigation,
        files: Files,
        stamped: dict[str, Stamped],
        config: MkDocsConfig,
    ) -> None:
        self.env, self.nav, self.stamped, self.config = env, nav, stamped, config
        self.pages = files.documentation_pages()
        self.sections: dict[int, tuple[str, str]] = {}
        self.of_items = lru_cache(maxsize=8)(self._of_items)
        self.keys = cache(self._key)

    def around(self, route: Route) -> Stamp:
        if (page := self._listed(route.path)) is not None:
            return Stamp(self._render(page))
        return self.of_items(route.home)

    def key(self, route: Route) -> str:
        return self.keys(route.path if self._listed(route.path) is not None else route.home)

    def _listed(self, path: str | None) -> Page | None:
        return self.stamped[path].page if path in self.stamped else None

    def _key(self, path: str | None) -> str:
        page = self._listed(path)
        return digest(self._section(page)[1], page and _outline([page]))

    def _of_items(self, home: str | None) -> Stamp:
        page = self._listed(home)
        html = self._section(page)[0]
        if page is not None:
            html = html.replace(f"{HOME}.html", page.url).replace(HOME, str(page.title))
        return Stamp(html)

    def _section(self, page: Page | None) -> tuple[str, str]:
        """The frame whose navigation opens on `page` and omits the topics beside it, and a hash."""
        section: Any = page.parent if page is not None else None
        if (name := id(section) if page is not None else 0) not in self.sections:
            file = File(f"{HOME}.md", None, self.config.site_dir, False)
            stand_in = Page(HOME, file, self.config)
            stand_in.parent = section
            holder, attribute = (section, "children") if section else (self.nav, "items")
            siblings = getattr(holder, attribute)
            kept = [other for other in siblings if not _is_topic(other)]
            at = next((n for n, other in enumerate(siblings) if _is_topic(other)), len(kept))
            shown = siblings if page is None else [*kept[:at], stand_in, *kept[at:]]
            with _changed(holder, **{attribute: shown}):
                html = self._render(stand_in)
            self.sections[name] = html, digest(html, _outline(siblings))
        return self.sections[name]

    def _render(self, page: Page) -> str:
        # The theme adds a heading unless it finds one in the content.
        heading = f"<h1 {BASE}>"
        with _changed(
            page,
            meta={"title": hole("title"), "description": hole("description")},
            canonical_url=hole("canonical") if self.config.site_url else None,
            content=heading,
            toc=TableOfContents([AnchorLink(hole("contents"), "lm-content", 2)]),
            edit_url=None,
            previous_page=None,
            next_page=None,
            active=True,
        ):
            context = get_context(self.nav, self.pages, self.config, page)
            context["base_url"] = BASE
            html = self.env.get_template("main.html").render(context, lemmary_frame=True)
        if "<pre" not in html:
            html = BLOCK_BREAK.sub("", INDENTATION.sub("\n", html))
        html = html.replace(heading, f"{HOLE}content{HOLE}")
        return html.replace(f"{BASE}/", ROOT).replace(BASE, f"{ROOT}.")


def _is_topic(item: StructureItem) -> bool:
    file = getattr(item, "file", None)
    return isinstance(file, Stamped) and file.url.startswith("library/") and file.name != "index"


def _outline(items: list[Any]) -> list[Any]:
    return [(str(i.title), getattr(i, "url", ""), _outline(i.children or [])) for i in items]


@contextmanager
def _changed(target: object, **values: object) -> Iterator[None]:
    before = {name: getattr(target, name) for name in values}
    for name, value in values.items():
        setattr(target, name, value)
    try:
        yield
    finally:
        for name, value in before.items():
            setattr(target, name, value)
