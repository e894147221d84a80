"""Plan the renaming of an item. Nothing is touched until the whole plan stands."""

import os
import posixpath
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import chain
from unicodedata import normalize
from urllib.parse import quote

from lemmary.contributing.edits import Plan, front_matter, lines_of, with_entry
from lemmary.contributing.ids import free_id
from lemmary.contributing.references import Renaming
from lemmary.model.diagnostic import Diagnostic, Refusal
from lemmary.model.library import Library
from lemmary.model.text import Link, Text
from lemmary.parallel import spread
from lemmary.reading.files import decode
from lemmary.reading.items import read_item
from lemmary.reading.topics import read_category, read_page, read_topic
from lemmary.reviews.records import FOLDER, review_files

SMALLEST_BATCH = 500


def plan_rename(library: Library, found: list[Diagnostic], old: str, name: str) -> Plan:
    item, new = library.items[old], free_id(library, name, old)
    if new == old:
        raise Refusal("duplicate-id", f"`{new}` is already the item's id.")
    for problem in found:
        if problem.item == old:
            raise Refusal(
                problem.code, f"Mend {problem.file}:{problem.line} first. {problem.message}"
            )
    for other in library.items.values():
        if other is not item and any(alias.target in (old, new) for alias in other.aliases):
            raise Refusal(
                "duplicate-alias", f"{other.file} has the alias `{old}`. Remove it first."
            )
    renaming = Renaming(old, new, _moves(library, old, new))
    return Plan(_edits(library, renaming), renaming.moves)


def _moves(library: Library, old: str, new: str) -> dict[str, str]:
    folder = posixpath.dirname(page := library.items[old].file)
    own = [page, *filter(None, [library.checks.get(old)]), *library.data.get(old, ())]
    moves = {
        file: f"{folder}/{new}{normalize('NFC', file[len(folder) + 1 :])[len(old) :]}"
        for file in own
    }
    moves |= {f: f"{FOLDER}/{new}.yml" for f, name in review_files(library).items() if name == old}
    for source, target in moves.items():
        source_path, target_path = library.root / source, library.root / target
        # Where file names ignore case, a change of case alone finds the file itself in the way.
        itself = source.casefold() == target.casefold() and target_path.exists()
        if os.path.lexists(target_path) and not (itself and target_path.samefile(source_path)):
            raise Refusal("exists", f"{target} is in the way. Move it first.")
    return moves


def _edits(library: Library, renaming: Renaming) -> dict[str, str]:
    old, item = renaming.old, library.items[renaming.old]
    helpers = [file for files in library.data.values() for file in files if file.endswith(".py")]
    pages = [*(other.file for other in library.items.values()), *library.other_texts()]
    topics = {topic.file for topic in library.topics.values()}
    start = len(posixpath.dirname(item.file)) + 1
    data_names = {normalize("NFC", f[start:]).split("/")[0] for f in library.data.get(old, ())}
    spellings = {form.encode() for form in (old, normalize("NFD", old), quote(old))}

    def rewritten(file: str) -> str | None:
        # What cannot be read keeps the old id, which the alias goes on resolving.
        with suppress(Refusal, UnicodeDecodeError), open(f"{library.root}/{file}", "rb") as stream:
            data = stream.read()
            if file != item.file and not any(spelling in data for spelling in spellings):
                return None
            before = data.decode()
            if file.endswith(".py"):
                text = renaming.in_code(before, data_names if file in renaming.moves else ())
            else:
                text = renaming.in_links(before, partial(_links, library, file, file in topics))
                text = renaming.in_addresses(file, text)
            if text != before or file == item.file:
                return text
        return None

    # The item comes first: once it has its alias, a run that is cut short breaks no link.
    files = list(dict.fromkeys([item.file, *pages, *library.checks.values(), *helpers]))
    texts = spread(
        lambda batch: list(map(rewritten, batch)), files, SMALLEST_BATCH, rounds=8, label="Renaming"
    )()
    edits = {file: text for file, text in zip(files, chain(*texts), strict=True) if text}
    edits[item.file] = _with_new_names(edits[item.file], renaming)
    return edits


def _links(
    library: Library, file: str, is_topic: bool, source: str
) -> tuple[Iterable[Link], Iterable[Link]]:
    macros, data = library.macros, source.encode()
    texts: Iterable[Text | None]
    listed: tuple[Link, ...] = ()
    if file.startswith("items/"):
        item, _ = read_item("", file, data, macros)
        texts, listed = item.texts(), item.deps + item.justified_by
    elif is_topic and (topic := read_topic("", file, decode(data), macros, [])):
        texts, listed = (topic.title, topic.summary), topic.items + topic.examples
    elif file in library.pages:
        texts = [read_page(decode(data), macros, [])]
    else:
        category = read_category("", file, decode(data), macros, [])
        texts = (category.title, category.overview)
    return [link for text in texts if text for link in text.links()], listed


def _with_new_names(text: str, renaming: Renaming) -> str:
    """The item's `id` follows its file, and the old id joins the aliases or swaps with the new."""
    old, new = renaming.old, renaming.new
    tree, lines = front_matter(text), lines_of(text)

    def swap(line: int, leaving: str, coming: str) -> None:
        word = Renaming(leaving, coming, {}).word
        pattern = rf"""(?<![^\s\[,"']){word}(?![^\s\],"'])"""
        lines[line - 1] = re.sub(pattern, lambda _: coming, lines[line - 1], count=1)

    if tree.data.get("id"):
        swap(tree.line("id"), old, new)
    aliases = tree.data.get("aliases")
    aliases = aliases if isinstance(aliases, list) else [aliases]
    if old in aliases:
        return "".join(lines)
    if new in aliases:
        swap(tree.line("aliases", aliases.index(new)), new, old)
        return "".join(lines)
    return with_entry("".join(lines), "aliases", old)
