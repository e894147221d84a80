"""The theme's page around ours, rendered twice for each section of the navigation.

One frame serves the section's own pages. The other serves their items, and lists only the item's
own topic.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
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
NEEDLESS = re.compile(
    r"\n(?=</?(?:div|li|ul|nav|label|input|meta|link|form|script|main|svg)\b|</span>\n<)"
    r"|(?<=>)\n(?=<(?:a|span|/span)\b)"
    r'| xmlns="http://www.w3.org/2000/svg"'
)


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
        self.sections: dict[tuple[int, bool], tuple[str, str]] = {}
        self.stamp = lru_cache(maxsize=8)(self._stamp)

    def around(self, route: Route) -> Stamp:
        return self.stamp(*self._place(route))

    def key(self, route: Route) -> str:
        path, alone = self._place(route)
        page = self._listed(path)
        return self._section(page, alone)[1] + (f"{page.url} {page.title}" if page else "")

    def _place(self, route: Route) -> tuple[str | None, bool]:
        """The page that the navigation marks, and whether it stands without its neighbours."""
        if self._listed(route.path):
            return route.path, False
        return route.home, self._listed(route.home) is not None

    def _listed(self, path: str | None) -> Page | None:
        return self.stamped[path].page if path in self.stamped else None

    def _stamp(self, path: str | None, alone: bool) -> Stamp:
        page = self._listed(path)
        html = self._section(page, alone)[0]
        if page is not None:
            html = html.replace(f"{HOME}.html", page.url).replace(HOME, str(page.title))
            link = f'<a href="{ROOT}{page.url or "."}" class="md-nav__link'
            html = html.replace(link, f"{link} md-nav__link--active")
        return Stamp(html)

    def _section(self, page: Page | None, alone: bool) -> tuple[str, str]:
        """The frame whose navigation is open where `page` stands, and a hash of it."""
        section: Any = page.parent if page is not None else None
        if (name := (id(section), alone)) not in self.sections:
            holder, attribute = (section, "children") if section else (self.nav, "items")
            shown = getattr(holder, attribute)
            if alone:
                at = next((n for n, other in enumerate(shown) if _is_topic(other)), len(shown))
                others = [other for other in shown[at:] if not _is_topic(other)]
                shown = [*shown[:at], self._page(HOME), *others]
            with _changed(holder, **{attribute: shown}):
                html = self._render(section)
            self.sections[name] = html, digest(html)
        return self.sections[name]

    def _page(self, name: str) -> Page:
        return Page(name, File(f"{name}.md", None, self.config.site_dir, False), self.config)

    def _render(self, section: Any) -> str:
        page = self._page("frame")
        page.parent = section
        page.meta = {"title": hole("title"), "description": hole("description")}
        page.canonical_url = hole("canonical") if self.config.site_url else None
        page.toc = TableOfContents([AnchorLink(hole("contents"), "lm-content", 2)])
        page.edit_url = None
        # The theme adds a heading unless it finds one in the content.
        page.content = heading = f"<h1 {BASE}>"
        with _changed(page, active=True):
            context = get_context(self.nav, self.pages, self.config, page)
            context["base_url"] = BASE
            html = self.env.get_template("main.html").render(context, lemmary_frame=True)
        if "<pre" not in html:
            html = NEEDLESS.sub("", INDENTATION.sub("\n", html))
        html = html.replace(heading, f"{HOLE}content{HOLE}")
        return html.replace(f"{BASE}/", ROOT).replace(BASE, f"{ROOT}.")


def _is_topic(item: StructureItem) -> bool:
    file = getattr(item, "file", None)
    return isinstance(file, Stamped) and file.url.startswith("library/") and file.name != "index"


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
