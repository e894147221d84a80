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
        problems: list[Refusal] = []
        try:
            return reader(read_text(root / file), problems)
        except Refusal as refusal:
            problems.append(refusal)
            return None
        finally:
            found.extend(problem.at(file) for problem in problems)

    def optional(file: str, reader: Callable[[str, list[Refusal]], T]) -> T | None:
        return read(file, reader) if file in layout.others else None

    macros = optional(MACROS, read_macros) or {}
    items, fingerprints = _read_items(root, layout, macros)
    topics: dict[str, Topic] = {}
    categories: dict[str, Category] = {}
    for file in layout.topics:
        id = normalize("NFC", file).removeprefix("library/").rpartition(".")[0]
        folder, _, name = id.rpartition("/")
        if name == "_category":
            category = read(file, lambda t, p: read_category(folder, file, t, macros, p))  # noqa: B023
            categories[folder] = category or folder_category(folder)
        elif topic := read(file, lambda t, p: read_topic(id, file, t, macros, p)):  # noqa: B023
            topics[id] = topic
        while folder:
            categories.setdefault(folder, folder_category(folder))
            folder = folder.rpartition("/")[0]
    categories.pop("", None)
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


def _read_items(
    root: Path, layout: Layout, macros: dict[str, Macro]
) -> tuple[dict[str, Item], dict[str, str]]:
    context = cache.digest(macros, cache.code_digest("model", "reading"))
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
