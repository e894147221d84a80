"""A library's item and topic pages as plain Markdown, with every link resolved."""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from lemmary.graph.dependencies import Dependencies
from lemmary.model.item import Item, Section
from lemmary.model.library import Library, Topic
from lemmary.model.text import Formula, Link, Span, Text
from lemmary.site.addresses import item_path, topic_path

SHORTCODE = re.compile(r"\{\{(?=[<%])")


def page_paths(library: Library) -> list[str]:
    return [*map(item_path, library.items), *map(topic_path, library.topics)]


def navigation(library: Library) -> list[Any]:
    """The topics within their categories, as mkdocs.yml lists them."""
    sections: dict[str, list[Any]] = {"": ["index.md"]}

    def section(id: str) -> list[Any]:
        if id not in sections:
            parent, _, name = id.rpartition("/")
            section(parent).append({name: sections.setdefault(id, [])})
        return sections[id]

    for topic in library.topics.values():
        section(topic.category).append(f"{topic_path(topic.id)}.md")
    return sections[""]


class Pages:
    def __init__(self, library: Library, by_url: bool) -> None:
        """MkDocs and Zensical link to a page by its file, and Hugo by its URL."""
        self.library, self.by_url = library, by_url
        self.graph = Dependencies(library)
        self.up = ""
        """From the page being written to the root."""

    def all(self) -> Iterator[tuple[str, str]]:
        """Each file's name and text."""
        yield "_index.md" if self.by_url else "index.md", "# Benchmark\n"
        for item in self.library.items.values():
            yield self._page(item_path(item.id), item.title, self._item(item))
        for topic in self.library.topics.values():
            yield self._page(topic_path(topic.id), topic.title, self._topic(topic))

    def _page(self, path: str, title: Text, blocks: Iterator[str]) -> tuple[str, str]:
        self.up = "../" * path.count("/")
        name = self._label(title)
        front = f"---\ntitle: {json.dumps(name, ensure_ascii=False)}\n---"
        text = "\n\n".join(filter(None, [front, f"# {name}", *map(str.strip, blocks)]))
        return f"{path}.md", SHORTCODE.sub("{ {", text) + "\n"

    def _item(self, item: Item) -> Iterator[str]:
        yield from self._body(item, "##")
        names = [s.title or s.cite or s.url for s in item.sources]
        sources = zip(names, item.sources, strict=True)
        for heading, entries in {
            "Depends on": [self._link(id) for id in self.graph.deps[item.id]],
            "Used by": [self._link(id) for id in self.graph.users[item.id]],
            "Sources": [f"[{name}](<{s.url}>)" if s.url else name for name, s in sources],
        }.items():
            if entries:
                yield f"## {heading}\n\n" + "\n".join(f"- {entry}" for entry in entries)

    def _topic(self, topic: Topic) -> Iterator[str]:
        yield self._text(topic.summary)
        for id in self.library.members(topic):
            yield f"## {self._link(id)}"
            yield from self._body(self.library.items[id], "###")

    def _body(self, item: Item, level: str) -> Iterator[str]:
        yield from self._sections(item.statement, level)
        if item.given:
            yield f"**Given:** {self._text(item.given)}"
        yield from (f"**{fact.label}** {self._text(fact.text)}" for fact in item.facts)
        if item.proof:
            yield from self._sections((Section(item.proof.heading, item.proof.prose),), level)
        for step in item.steps:
            tags = ", ".join(tag.text for tag in step.tags)
            yield f"**{step.number}** {self._text(step.text)} ({tags})"
        yield from self._sections(item.remarks + item.references, level)

    def _sections(self, sections: tuple[Section, ...], level: str) -> Iterator[str]:
        for section in sections:
            if section.heading:
                yield f"{level} {self._label(section.heading)}"
            yield self._text(section.body)

    def _text(self, text: Text | None) -> str:
        return text.fill(self._span) if text else ""

    def _label(self, text: Text) -> str:
        """On one line, and with no link that would break a link around it."""
        return " ".join(
            text.fill(lambda s: s.target if isinstance(s, Link) else self._span(s)).split()
        )

    def _span(self, span: Span) -> str:
        if isinstance(span, Formula):
            return f"\n\n$$\n{span.tex}\n$$\n\n" if span.display else f"${span.tex}$"
        return self._link(span.target, span.label) if isinstance(span, Link) else span.label

    def _link(self, name: str, label: Text | None = None) -> str:
        library = self.library
        if id := library.names.get(name):
            path, title = item_path(id), library.items[id].title
        elif id := library.topic_names.get(name):
            path, title = topic_path(id), library.topics[id].title
        else:
            return self._label(label) if label else name
        address = f"/{path}/" if self.by_url else f"{self.up}{path}.md"
        return f"[{self._label(label or title)}]({quote(address)})"
