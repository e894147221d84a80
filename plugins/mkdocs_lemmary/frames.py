"""The theme's page around ours, rendered once for a topic and all its items."""

import re
from functools import lru_cache

import jinja2
from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents

from lemmary.site.markers import ROOT, Stamp, hole
from mkdocs_lemmary.files import Stamped

BASE = "lemmary-site-root"
"""The base URL of a frame. Unlike ROOT, it comes through JSON and URL quoting unchanged."""
INDENTATION = re.compile(r"\n\s+")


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
        self.frame = lru_cache(maxsize=64)(self._frame)

    def __call__(self, path: str) -> Stamp:
        file = self.stamped.get(path)
        return self.frame(path if file and file.page else None)

    def _frame(self, path: str | None) -> Stamp:
        config = self.config
        page = self.stamped[path].page if path is not None else None
        page = page or Page("", File("items/any.md", None, config.site_dir, True), config)
        saved = dict(vars(page))
        page.meta = {"title": hole("title"), "description": hole("description")}
        page.canonical_url = hole("canonical") if config.site_url else None
        page.edit_url = page.previous_page = page.next_page = None
        # The theme adds a heading unless it finds one in the content.
        page.content = heading = f"<h1 {BASE}>"
        page.toc = TableOfContents([AnchorLink(hole("contents"), "lm-content", 2)])
        page.active = True
        try:
            context = get_context(self.nav, self.pages, config, page)
            context["base_url"] = BASE
            html = self.env.get_template("main.html").render(context, lemmary_frame=True)
        finally:
            page.active = False
            vars(page).clear()
            vars(page).update(saved)
        if "<pre" not in html:
            html = INDENTATION.sub("\n", html)
        html = html.replace(heading, str(hole("content")))
        return Stamp(html.replace(f"{BASE}/", ROOT).replace(BASE, f"{ROOT}."))
