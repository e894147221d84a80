"""The navigation: generated from the categories, unless mkdocs.yml gives one."""

from markupsafe import escape
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page

from lemmary.site.addresses import category_path, topic_path
from lemmary.site.kit import Kit
from lemmary.site.routes import OVERVIEWS
from mkdocs_lemmary.files import Stamped


def complete(
    nav: Navigation, kit: Kit, stamped: dict[str, Stamped], config: MkDocsConfig
) -> Navigation:
    if config.nav is not None:
        for listed in nav.pages:
            if isinstance(listed.file, Stamped) and not listed.title:
                listed.title = escape(listed.file.route.title())
        return nav

    def page(path: str) -> Page:
        # The theme prints titles as they are, so they are HTML already.
        return Page(escape(stamped[path].route.title()), stamped[path], config)

    def entry(kind: str, id: str) -> StructureItem:
        if kind == "topic":
            return page(topic_path(id))
        index = page(category_path(id))
        section = Section(str(index.title), [index, *(entry(*held) for held in kit.shelves[id])])
        for child in section.children:
            child.parent = section
        return section

    home = page("") if "" in stamped else nav.homepage
    paths = [kit.overview_path(name) for name in OVERVIEWS]
    items = [
        *([home] if home else []),
        *(entry(*held) for held in kit.shelves[""]),
        *(page(path) for path in paths if path in stamped),
        *(item for item in nav.items if item is not home),
    ]
    pages = [file.page for file in stamped.values() if file.page]
    return Navigation(items, [*nav.pages, *pages])
