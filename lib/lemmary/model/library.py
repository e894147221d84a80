"""A library: items, the topics that order them, and the categories that hold the topics."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from lemmary.model.item import Item
from lemmary.model.settings import Settings
from lemmary.model.text import Link, Text


class Topic(Struct, frozen=True):
    id: str
    """Its path under `library/`, without `.md`."""
    file: str
    title: Text
    summary: Text | None = None
    items: tuple[Link, ...] = ()
    examples: tuple[Link, ...] = ()
    origin: str = ""
    draft: bool = False

    @property
    def category(self) -> str:
        return self.id.rpartition("/")[0]


class Category(Struct, frozen=True):
    id: str
    """Its path under `library/`."""
    title: Text
    overview: Text | None = None
    file: str = ""
    """Its `_category.md`, if it has one."""


class Macro(Struct, frozen=True):
    body: str
    arity: int = 0
    default: str | None = None
    """The value of an optional first argument."""


class Work(Struct, frozen=True):
    """An entry of `references.bib`, as plain text."""

    key: str
    title: str
    authors: str = ""
    year: str = ""
    venue: str = ""
    url: str = ""


@dataclass(frozen=True)
class Library:
    root: Path
    items: dict[str, Item]
    """By id, in order of id."""
    topics: dict[str, Topic] = field(default_factory=dict)
    """By id, in order of path."""
    categories: dict[str, Category] = field(default_factory=dict)
    pages: dict[str, Text] = field(default_factory=dict)
    """The ordinary pages, by file."""
    checks: dict[str, str] = field(default_factory=dict)
    """The `.py` file of each item that has one, from the root."""
    data: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Each item's other files, `<id>.*` and `<id>/**`, from the root. None leaves the library."""
    macros: dict[str, Macro] = field(default_factory=dict)
    works: dict[str, Work] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    fingerprints: dict[str, str] = field(default_factory=dict)
    """For each item, a hash of all that it was read from: its path, its bytes and the macros."""

    @cached_property
    def names(self) -> dict[str, str]:
        """The item id behind each id and alias. An id wins over an alias."""
        aliases = {a.target: item.id for item in self.items.values() for a in item.aliases}
        return aliases | {id: id for id in self.items}

    @cached_property
    def topic_names(self) -> dict[str, str]:
        """The topic id behind each topic's path and file name. The first by path wins."""
        stems = {id.rpartition("/")[2]: id for id in reversed(self.topics)}
        return stems | {id: id for id in self.topics}

    @cached_property
    def homes(self) -> dict[str, str]:
        """The first topic, by path, that lists each item."""
        return {id: t.id for t in reversed(self.topics.values()) for id in self.members(t)}

    def resolve(self, links: tuple[Link, ...] | list[Link]) -> list[str]:
        """The ids of the items that these links name, each once, in order."""
        names = self.names
        return list({names[link.target]: None for link in links if link.target in names})

    def members(self, topic: Topic) -> list[str]:
        return self.resolve(topic.items + topic.examples)

    def other_texts(self) -> dict[str, list[Text]]:
        """The prose of every topic, category and ordinary page, by file."""
        parts = {t.file: (t.title, t.summary) for t in self.topics.values()}
        parts |= {c.file: (c.title, c.overview) for c in self.categories.values() if c.file}
        parts |= {file: (page, None) for file, page in self.pages.items()}
        return {file: [text for text in texts if text] for file, texts in parts.items()}
