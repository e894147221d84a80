"""Every page of a library's site, and how to make it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from lemmary.reading.layout import is_valid_id
from lemmary.site import overviews
from lemmary.site.addresses import category_path, item_path, topic_path
from lemmary.site.inputs import Inputs
from lemmary.site.item_page import Items
from lemmary.site.kit import Kit, Page
from lemmary.site.topic_page import category_page, topic_page


@dataclass(frozen=True, slots=True)
class Route:
    path: str
    source: str
    """The Markdown file by which the navigation and ordinary pages name it, real or not."""
    title: Callable[[], Markup | str]
    render: Callable[[], Page]
    key: Callable[[], str | None] = lambda: None
    """A hash of all that the page is made from, or None."""
    home: str | None = None
    """The path of the page that the navigation marks as current, if that is another page."""


OVERVIEWS: dict[str, tuple[str, Callable[[Kit], Page]]] = {
    "explorer": ("Explorer", overviews.explorer_page),
    "status": ("Status", overviews.status_page),
    "bibliography": ("Bibliography", overviews.bibliography_page),
}


def routes(kit: Kit, inputs: Inputs) -> list[Route]:
    """A topic is followed by the items whose home it is, since they share their rendering."""
    library, items, found = kit.library, Items(kit), []

    def item(id: str, home: str | None) -> Route:
        title, render = partial(kit.prose.title, id), partial(items.page, id)
        return Route(
            item_path(id), library.items[id].file, title, render, partial(inputs.item, id), home
        )

    for id, topic in library.topics.items():
        path, render = topic_path(id), partial(topic_page, kit, items, id)
        title, key = partial(kit.topic_title, id), partial(inputs.topic, id)
        found.append(Route(path, topic.file, title, render, key))
        found += [item(member, path) for member in kit.members(id) if library.homes[member] == id]
    found += [item(id, "") for id in library.items if id not in library.homes]
    for id, category in library.categories.items():
        source, title = f"library/{id}/_category.md", partial(kit.prose.label, category.title)
        found.append(Route(category_path(id), source, title, partial(category_page, kit, id)))
    if not {"index.md", "README.md"} & library.pages.keys():
        found.append(Route("", "index.md", lambda: "Home", partial(overviews.home_page, kit)))
    for name, (label, page) in OVERVIEWS.items():
        if name != "bibliography" or library.works:
            path = kit.overview_path(name)
            found.append(Route(path, f"{path}.md", partial(str, label), partial(page, kit)))
    return found


def redirects(kit: Kit) -> dict[str, str]:
    """The id behind each alias that can be an address, even where file names ignore case."""
    taken = {id.casefold() for id in kit.library.items}
    return {
        item_path(alias): id
        for alias, id in kit.library.names.items()
        if alias.casefold() not in taken and is_valid_id(alias)
    }
