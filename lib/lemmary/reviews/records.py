"""The files under `reviews/`: one for each item, with its reviews in the order they were made."""

import os
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal
from unicodedata import normalize

import msgspec
import yaml
from msgspec import Struct

from lemmary import cache
from lemmary.model.diagnostic import Diagnostic, Refusal
from lemmary.model.library import Library
from lemmary.model.review import Objection, Review, ReviewKind
from lemmary.reading.files import decode, read_bytes
from lemmary.reading.limits import FILE_BYTES
from lemmary.reading.schema import conform
from lemmary.reading.yaml_tree import parse_yaml
from lemmary.reviews.digests import Digest
from lemmary.shelf import Shelf

FOLDER = "reviews"
VERSION = 1
HEADER = "# `lemmary review` writes this file, and keeps no comments.\n"


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: ReviewKind
    verdict: Literal["pass", "fail"]
    by: str = ""
    date: str = ""
    adopted_by: str = ""
    adopted_on: str = ""
    note: str = ""
    objections: tuple[Objection, ...] = ()
    read: Digest

    def review(self) -> Review:
        return Review(
            self.kind,
            self.verdict == "pass",
            self.by,
            self.date,
            self.objections,
            self.note,
            self.adopted_by,
            self.adopted_on,
        )


class ReviewFile(Struct, frozen=True, forbid_unknown_fields=True):
    version: int
    reviews: tuple[Record, ...]


class Reading(Struct, frozen=True, array_like=True):
    records: tuple[Record, ...] = ()
    problems: tuple[Diagnostic, ...] = ()


def today() -> str:
    """In UTC, so that reviews from different time zones keep their order."""
    return datetime.now(UTC).date().isoformat()


def one_line(text: str) -> str:
    """Text as a review file holds it."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " for c in text)
    return normalize("NFC", " ".join(text.split()))


def review_files(library: Library) -> dict[str, str]:
    """Each file's path from the root, and the name of the item that it is about."""
    folder = library.root / FOLDER
    if folder.is_symlink() or not folder.is_dir():
        return {}
    return {
        f"{FOLDER}/{entry.name}": normalize("NFC", entry.name).removesuffix(".yml")
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name)
        if entry.name.endswith(".yml") and entry.name[0] != "." and entry.name.isprintable()
    }


def read_records(library: Library) -> tuple[dict[str, tuple[Record, ...]], list[Diagnostic]]:
    """An unreadable file fails its item, because it may hold an audit that fails it."""
    files = review_files(library)
    if not files:
        return {}, []
    context = cache.code_digest("model", "reading", "reviews")
    sources: dict[str, tuple[str, str, bytes]] = {}
    found: list[Diagnostic] = []
    # A file under an alias dates from before a rename by hand, so it is read first.
    for file, name in sorted(files.items(), key=lambda entry: entry[1] in library.items):
        id = library.names.get(name, "")
        try:
            if not id:
                raise Refusal(
                    "orphan-review",
                    f"No item is named `{name}`. If it was renamed, give it this alias; "
                    "if it is gone, delete this file.",
                )
            data = _stored(f"{library.root}/{file}")
            sources[cache.digest(context, id, file, data)] = (id, file, data)
        except Refusal as refusal:
            found.append(refusal.at(file, id))
    readings = Shelf[Reading]("reviews", library.root, Reading).fetch(
        list(sources), lambda keys: [_read(*sources[key]) for key in keys]
    )
    records: dict[str, tuple[Record, ...]] = {}
    for (id, _, _), reading in zip(sources.values(), readings, strict=True):
        records[id] = records.get(id, ()) + reading.records
        found += reading.problems
    return records, found


def add_records(root: Path, id: str, new: Iterable[Record]) -> None:
    """Append to an item's file, atomically. Raises Refusal where that would lose what it holds."""
    path = root / FOLDER / f"{id}.yml"
    _refuse_link(path.parent)
    old = _read(id, "", _stored(path)) if os.path.lexists(path) else Reading()
    for problem in old.problems:
        raise Refusal(problem.code, problem.message, problem.line)
    plain = msgspec.to_builtins(ReviewFile(VERSION, (*old.records, *new)))
    text = yaml.dump(plain, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True, width=100)
    if len(data := (HEADER + text).encode()) > FILE_BYTES:
        raise Refusal("limit", f"The file would pass {FILE_BYTES:,} bytes. Delete stale reviews.")
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(f".{os.getpid()}.draft")
    draft.unlink(missing_ok=True)
    draft.write_bytes(data)
    draft.replace(path)


def _stored(path: Path | str) -> bytes:
    _refuse_link(path)
    return read_bytes(path)


def _refuse_link(path: Path | str) -> None:
    if os.path.islink(path):
        # CODEOWNERS would guard the link, and not what it leads to.
        raise Refusal("symbolic-link", "Reviews cannot be kept behind a symbolic link.")


def _read(id: str, file: str, data: bytes) -> Reading:
    problems: list[Refusal] = []
    try:
        tree = parse_yaml(decode(data))
        if (version := tree.typed("version")).isdecimal() and version != str(VERSION):
            message = f"This file has format {version}, and this Lemmary reads format {VERSION}."
            raise Refusal("review-version", f"{message} Upgrade Lemmary.", tree.line("version"))
        stored = conform(tree, ReviewFile, problems)
        if stored and not problems:
            return Reading(stored.reviews)
    except Refusal as refusal:
        problems.append(refusal)
    return Reading(problems=tuple(problem.at(file, id) for problem in problems))
