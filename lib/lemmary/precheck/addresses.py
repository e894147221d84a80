"""Rules about Markdown's own links and images."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

import pyromark

from lemmary.graph.dependencies import Dependencies
from lemmary.model.diagnostic import Diagnostic
from lemmary.model.library import Library
from lemmary.model.text import Text
from lemmary.reading.images import REMOTE, image_file


def undeclared(library: Library, graph: Dependencies) -> Iterator[Diagnostic]:
    """A link to an item's file or page would cite it, and leave no edge."""
    for item in library.items.values():
        if item.is_plain:
            continue
        texts = [fact.text for fact in item.facts] + [step.text for step in item.steps]
        if item.proof and not item.steps:
            texts.append(item.proof.prose)
        texts = [text for text in texts if "](" in text.markdown or "]:" in text.markdown]
        for address, line in _local_addresses(texts, "Link"):
            name = unquote(address.partition("#")[0]).rstrip("/").rpartition("/")[2]
            id = library.names.get(name.removesuffix(".md"))
            if id and id not in graph.deps[item.id]:
                message = f"A link to `{address}` records no dependency. Write [[{id}|text]]."
                yield Diagnostic(item.file, line, "bad-link", message, item=item.id)


def missing_images(library: Library) -> Iterator[Diagnostic]:
    files = [(i.file, i.id, i.texts()) for i in library.items.values() if not i.is_plain]
    others = library.other_texts()
    # MkDocs looks after the images of ordinary pages.
    files += [(file, "", texts) for file, texts in others.items() if file not in library.pages]
    for file, id, texts in files:
        for address, line in _local_addresses([t for t in texts if "![" in t.markdown], "Image"):
            if not image_file(library.root, file, address):
                message = (
                    f"`{address}` is no PNG, JPEG, GIF, WebP, AVIF or SVG file in the library. "
                    "Give its path from this file's folder."
                )
                yield Diagnostic(file, line, "missing-image", message, item=id)


def _local_addresses(texts: list[Text], kind: str) -> Iterator[tuple[str, int]]:
    for text in texts:
        source, line, offset = text.markdown.encode(), text.line, 0
        events: Any = pyromark.events_with_range(
            text.markdown, options=pyromark.Options.ENABLE_FOOTNOTES
        )
        for event, at in events:
            tag = event.get("Start") if type(event) is dict else None
            if type(tag) is dict and kind in tag and not REMOTE.match(tag[kind]["dest_url"]):
                line, offset = line + source.count(b"\n", offset, at["start"]), at["start"]
                yield tag[kind]["dest_url"], line
