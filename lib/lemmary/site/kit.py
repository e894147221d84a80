"""What every page is made with: the assessment, the templates, and fragments made only once."""

import html
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from lemmary.assessment import Assessment
from lemmary.graph.closure import Closure
from lemmary.graph.dependencies import Edges
from lemmary.graph.topics import TopicGraph, topic_graph
from lemmary.model.item import Source
from lemmary.model.text import SLOT, Text
from lemmary.reading.files import UNPRINTABLE
from lemmary.reading.spans import Scanner
from lemmary.site.addresses import Addresses, category_path, item_path, topic_path
from lemmary.site.environment import environment
from lemmary.site.figures import Figures
from lemmary.site.markers import around, hole
from lemmary.site.media import web_address
from lemmary.site.plain import plain
from lemmary.site.prose import Prose
from lemmary.site.tallies import Tally, tally

DESCRIPTION_LENGTH = 160
NODE_LENGTH = 60


class Heading(NamedTuple):
    """An entry in a table of contents."""

    anchor: str
    title: Markup | str
    children: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Page:
    title: str
    """Plain text."""
    description: str
    content: str
    contents: tuple[Heading, ...] = ()


class Kit:
    def __init__(
        self,
        assessment: Assessment,
        addresses: Addresses,
        figures: Figures,
        overrides: Sequence[str] = (),
        edit_url: Callable[[str], str | None] = lambda file: None,
        site_name: str = "",
    ) -> None:
        self.assessment, self.addresses = assessment, addresses
        self.library, self.graph = assessment.library, assessment.graph
        self.verdicts = assessment.verdicts
        self.edit_url, self.site_name, self.overrides = edit_url, site_name, overrides
        self.env = environment(overrides)
        self.env.globals.update(kit=self, href=addresses.href)
        self.env.filters["web_address"] = web_address
        self.figures = figures
        self.prose = Prose(self.library, addresses, self._macros("spans"), self.figures.address)
        self.entry = cache(self._entry)
        self.node = cache(self._node)
        self.members = cache(lambda topic: self.library.members(self.library.topics[topic]))
        self.topic_title = cache(lambda topic: self.prose.label(self.library.topics[topic].title))
        self.topic_tally: Callable[[str], Tally] = cache(
            lambda topic: tally(assessment, self.members(topic))
        )
        self.source = cache(self._source)
        self.overview_href: Callable[[str], str] = cache(self._overview_href)
        self.flow = cache(self._flow)
        self.macros = cache(self._macros)
        self.contents = lru_cache(maxsize=256)(self._contents)

    def render(self, template: str, /, **context: Any) -> Markup:
        return Markup(self.env.get_template(f"lemmary/{template}.html").render(context))

    def _macros(self, template: str) -> Any:
        return self.env.get_template(f"lemmary/{template}.html").module

    def plain(self, text: Text) -> str:
        return plain(text, self.library)

    def description(self, text: Text | None) -> str:
        if text is None:
            return ""
        words = self.plain(_opening(text, DESCRIPTION_LENGTH + 20))
        short = len(words) <= DESCRIPTION_LENGTH
        return words if short else words[:DESCRIPTION_LENGTH].rpartition(" ")[0] + "…"

    def caption(self, source: str) -> Markup:
        """A line that a check wrote. It may hold math, and is otherwise text."""
        text = Scanner(self.library.macros, []).text(UNPRINTABLE.sub(" ", source), 1)
        return Markup(text.fill(lambda s: str(self.prose.label(Text(SLOT, 1, (s,)))), html.escape))

    def item_href(self, id: str) -> str:
        return self.addresses.href(item_path(id))

    def topic_href(self, id: str) -> str:
        return self.addresses.href(topic_path(id))

    def category_href(self, id: str) -> str:
        return self.addresses.href(category_path(id))

    def overview_path(self, name: str) -> str:
        """Where a page such as `status` lies. It gives way to an author's page of that name."""
        taken = {f"{name}.md", f"{name}/index.md", f"{name}/README.md"} & self.library.pages.keys()
        return f"library-{name}" if taken else name

    def _overview_href(self, name: str) -> str:
        return self.addresses.href(self.overview_path(name))

    def explorer_href(self, id: str) -> str:
        return f"{self.overview_href('explorer')}?item={quote(id)}"

    @cached_property
    def closure(self) -> Closure[str]:
        return Closure([id for knot in self.graph.components for id in knot], self.graph.deps)

    @cached_property
    def topics(self) -> TopicGraph:
        return topic_graph(self.library, self.graph)

    @cached_property
    def shelves(self) -> dict[str, list[tuple[str, str]]]:
        """What each category holds, in reading order: ("topic" or "category", id). "" is all."""
        held: dict[str, dict[tuple[str, str], None]] = {
            id: {} for id in ("", *self.library.categories)
        }
        entries = [("topic", id) for id in self.topics.rank]
        for kind, id in entries + [("category", id) for id in self.library.categories]:
            while id:
                parent = id.rpartition("/")[0]
                held[parent][kind, id] = None
                kind, id = "category", parent
        return {id: list(found) for id, found in held.items()}

    def neighbours(self, id: str) -> tuple[str | None, str | None]:
        """The items before and after this one in its home topic."""
        members = self.members(home) if (home := self.library.homes.get(id)) else [id]
        at = members.index(id)
        return members[at - 1] if at else None, members[at + 1] if at + 1 < len(members) else None

    def _flow(self, topic: str) -> Edges:
        """The edges of a topic's flowchart: among its landmarks, or among all its items."""
        members = self.members(topic)
        return self.closure.reduced(
            [m for m in members if self.library.items[m].landmark] or members
        )

    def _contents(self, headings: tuple[Heading, ...]) -> str:
        return str(self.macros("entries").contents(headings))

    def _entry(self, id: str) -> Markup:
        """An item as a line of a list."""
        item, status = self.library.items[id], self.verdicts[id].status
        entry: Markup = self.macros("entries").entry(item, status, self.prose.link(id))
        return entry

    def _node(self, id: str) -> tuple[str, str]:
        """An item as a node of a drawing, before and after the style that places it."""
        item = self.library.items[id]
        label = self.prose.label(_opening(item.short or item.title, NODE_LENGTH, "…"))
        status, href = self.verdicts[id].status, self.item_href(id)
        return around(self.macros("entries").node(item, status, href, label, hole("place")))

    def _source(self, source: Source) -> Markup:
        entry: Markup = self.macros("entries").source(source, self.library.works.get(source.cite))
        return entry


def _opening(text: Text, length: int, ellipsis: str = "") -> Text:
    if len(text.markdown) <= length:
        return text
    markdown = text.markdown[:length].rsplit(" ", 1)[0]
    return Text(markdown + ellipsis, text.line, text.spans[: markdown.count(SLOT)])
