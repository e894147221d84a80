"""A whole library, from its folder."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from unicodedata import normalize

from msgspec.structs import replace

from lemmary import cache
from lemmary.model.diagnostic import Diagnostic, Refusal
from lemmary.model.item import Item
from lemmary.model.library import Category, Library, Macro, Topic, Work
from lemmary.model.settings import WARNINGS, Settings
from lemmary.reading.bibliography import read_works
from lemmary.reading.files import read_bytes, read_text
from lemmary.reading.items import read_item, unreadable
from lemmary.reading.layout import BIBLIOGRAPHY, MACROS, MARKDOWN, SETTINGS, Layout, survey
from lemmary.reading.macros import read_macros
from lemmary.reading.settings import read_settings
from lemmary.reading.topics import folder_category, read_category, read_page, read_topic
from lemmary.shelf import Shelf

T = TypeVar("T")
Reading = tuple[Item, list[Diagnostic]]
TopicReading = tuple[Topic | None, list[Diagnostic]]


def read_library(
    root: Path, on_survey: Callable[[Layout], object] = lambda layout: None
) -> tuple[Library, list[Diagnostic]]:
    """The library, and what could not be read. `rules` in its settings are yet to be applied."""
    if not os.path.isdir(root):
        message = "There is no such folder. A library is a folder with `items/` in it."
        return Library(root, {}), [Diagnostic("", 1, "no-library", message)]
    on_survey(layout := survey(root))
    found = layout.problems
    if not layout.items:
        message = "The library has no items. An item is a Markdown file in `items/`."
        found.append(Diagnostic("", 1, "no-library", message))

    def read(file: str, reader: Callable[[str, list[Refusal]], T]) -> T | None:
        value, problems = _attempt(file, lambda p: reader(read_text(root / file), p))
        found.extend(problems)
        return value

    def optional(file: str, reader: Callable[[str, list[Refusal]], T]) -> T | None:
        return read(file, reader) if file in layout.others else None

    macros = optional(MACROS, read_macros) or {}
    context = cache.digest(macros, cache.code_digest("model", "reading"))
    items, fingerprints = _read_items(root, layout, macros, context)
    sources: dict[str, tuple[str, str, str]] = {}
    categories: dict[str, Category] = {}
    for file in layout.topics:
        id = normalize("NFC", file).removeprefix("library/").rpartition(".")[0]
        folder, _, name = id.rpartition("/")
        if name == "_category":
            category = read(file, lambda t, p: read_category(folder, file, t, macros, p))  # noqa: B023
            categories[folder] = category or folder_category(folder)
        elif (text := read(file, lambda text, _: text)) is not None:
            sources[cache.digest(context, file, text)] = (id, file, text)
        while folder:
            categories.setdefault(folder, folder_category(folder))
            folder = folder.rpartition("/")[0]
    categories.pop("", None)
    topics = _read_topics(root, sources, macros, found)
    for id in topics.keys() & categories.keys():
        message = "This topic and the folder beside it would share one address. Rename one."
        found.append(Diagnostic(topics[id].file, 1, "duplicate-id", message))
    pages = {
        file: page
        for file in layout.others
        if file.lower().endswith(MARKDOWN)
        and (page := read(file, lambda text, problems: read_page(text, macros, problems)))
    }
    library = Library(
        root=root,
        items=items,
        topics=dict(sorted(topics.items())),
        categories=dict(sorted(categories.items())),
        pages=pages,
        checks=layout.checks,
        data={id: tuple(files) for id, files in layout.data.items()},
        macros=macros,
        works=optional(BIBLIOGRAPHY, lambda text, _: _works(text)) or {},
        settings=optional(SETTINGS, read_settings) or Settings(),
        fingerprints=fingerprints,
    )
    return library, [replace(d, severity="warning") if d.code in WARNINGS else d for d in found]


def _attempt(file: str, reader: Callable[[list[Refusal]], T]) -> tuple[T | None, list[Diagnostic]]:
    problems: list[Refusal] = []
    value = None
    try:
        value = reader(problems)
    except Refusal as refusal:
        problems.append(refusal)
    return value, [problem.at(file) for problem in problems]


def _read_topics(
    root: Path,
    sources: dict[str, tuple[str, str, str]],
    macros: dict[str, Macro],
    found: list[Diagnostic],
) -> dict[str, Topic]:
    """`sources` has each topic's id, file and text, under a hash of all that its reading needs."""

    def read(id: str, file: str, text: str) -> TopicReading:
        return _attempt(file, lambda problems: read_topic(id, file, text, macros, problems))

    shelf: Shelf[TopicReading] = Shelf("topic-pages", root, TopicReading, batch=500)
    readings = shelf.fetch(list(sources), lambda keys: [read(*sources[key]) for key in keys])
    found.extend(problem for _, problems in readings for problem in problems)
    return {topic.id: topic for topic, _ in readings if topic}


def _read_items(
    root: Path, layout: Layout, macros: dict[str, Macro], context: str
) -> tuple[dict[str, Item], dict[str, str]]:
    sources: dict[str, tuple[str, str, bytes]] = {}
    items, fingerprints = {}, {}
    for id, file in layout.items.items():
        try:
            data = read_bytes(f"{root}/{file}")
            fingerprints[id] = cache.digest(context, file, data)
            sources[fingerprints[id]] = (id, file, data)
        except Refusal as refusal:
            layout.problems.append(refusal.at(file, id))
            items[id], fingerprints[id] = unreadable(id, file), cache.digest(context, file)

    def read_all(keys: list[str]) -> list[Reading]:
        return [read_item(*sources[key], macros) for key in keys]

    shelf: Shelf[Reading] = Shelf("items", root, Reading, label="Reading")
    for item, found in shelf.fetch(list(sources), read_all):
        items[item.id] = item
        layout.problems += found
    return dict(sorted(items.items())), fingerprints


def _works(text: str) -> dict[str, Work]:
    name = f"works/{cache.digest(text, cache.code_digest('model', 'reading'))}"
    if (works := cache.load(name, dict[str, Work])) is None:
        cache.store(name, works := read_works(text))
    return works
