"""The front matter of items, topics and categories: where it is, and what it may say."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from msgspec import Meta, Struct

from lemmary.model.diagnostic import Refusal
from lemmary.model.item import Kind, Provenance
from lemmary.model.spelling import one_edit_apart
from lemmary.model.text import Link
from lemmary.reading.schema import conform
from lemmary.reading.tokens import FACT_LABEL
from lemmary.reading.yaml_tree import KeyPath, Tree, parse_yaml

S = TypeVar("S", bound=Struct)
Publication = Literal["draft", "published"]

OPENING = re.compile(r"\n*+---\n")
CLOSING = re.compile(r"\n(?:---|\.\.\.)$", re.M)
SECTION = re.compile(r"^## ", re.M)
SYNONYMS = dict.fromkeys(("dependencies", "dependency", "dependson", "depends", "uses"), "deps")
NAME_LISTS = ("aliases", "deps", "justified_by", "items", "examples")
MAPPINGS = ("provenance", "sources", "verification")
WEIGHTY = ("deps", "facts", "given", "justified_by", "proved_here")
"""Keys that change a status or an edge, and so must not get lost under another key."""


class SourceEntry(Struct):
    """A work that the item draws on: a `title`, or `cite` with a key of references.bib."""

    BARE: ClassVar[str] = "title"
    title: str = ""
    url: str = ""
    locator: str = ""
    note: str = ""
    license: str = ""
    cite: str = ""


class Sources(Struct):
    references: tuple[SourceEntry, ...] = ()
    scraped: tuple[SourceEntry, ...] = ()


class ModelRecord(Struct):
    model: str = ""
    verdict: str = ""
    date: str = ""


class Verification(Struct):
    """Reviews that another tool recorded. They count only once a maintainer adopts them."""

    judge: ModelRecord | None = None
    verified: ModelRecord | None = None
    audited: str = ""


class ItemFront(Struct):
    """The front matter of a Lemmary item."""

    kind: Kind
    title: Annotated[str, Meta(description="May hold math.")]
    short: Annotated[str, Meta(description="The item's label in graphs.")] = ""
    id: Annotated[str, Meta(description="If given, it must be the file's stem.")] = ""
    aliases: Annotated[tuple[str, ...], Meta(description="Other names for the item.")] = ()
    provenance: Provenance = Provenance()
    origin: Annotated[str, Meta(description="`pipeline` adds a chip.")] = ""
    given: Annotated[str, Meta(description="What the proof assumes.")] = ""
    facts: Annotated[dict[str, str], Meta(description="What steps cite, as F1, F2, …")] = {}
    deps: Annotated[tuple[str, ...], Meta(description="Items that this one rests on.")] = ()
    justified_by: Annotated[
        tuple[str, ...], Meta(description="Results that show it to be well defined.")
    ] = ()
    proved_here: Annotated[bool, Meta(description="False for a quoted result.")] = True
    proof_strategy: str = ""
    landmark: Annotated[bool, Meta(description="Drawn in its topic's flowchart.")] = False
    status: Publication = "published"
    sources: Sources | None = None
    verification: Verification | None = None


class TopicFront(Struct):
    """The front matter of a Lemmary topic."""

    title: str
    items: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    origin: str = ""
    status: Publication = "published"


class CategoryFront(Struct):
    title: str = ""


def split_front_matter(text: str) -> tuple[Tree | None, str, int]:
    """The front matter if there is any, the body, and the body's first line."""
    if not (opening := OPENING.match(text)):
        return None, text, 1
    line, start = opening[0].count("\n"), opening.end()
    message = "The front matter that opens here is never closed. End it with a `---` line."
    if not (closing := CLOSING.search(text, start - 1)):
        raise Refusal("front-matter", message, line)
    try:
        tree = parse_yaml(text[start : closing.start() + 1], line + 1)
    except Refusal as refusal:
        # A rule in the body can pass for the end, and then YAML trips over the prose.
        section = SECTION.search(text, start, closing.start())
        if section and text.count("\n", 0, section.start()) < refusal.line:
            raise Refusal("front-matter", f"{message} {refusal.message}", line) from None
        raise
    return tree, text[closing.end() + 1 :], text.count("\n", 0, closing.end()) + 2


def read_front(tree: Tree, schema: type[S], problems: list[Refusal]) -> S | None:
    """Unknown keys are kept, unless they look like a slip that would drop something silently."""
    data, known = tree.data, schema.__struct_fields__
    for key, value in data.items():
        if key not in known and (mend := _mend(key, known)):
            problems.append(Refusal("misspelt-key", f"`{key}` is not read. {mend}", tree.line(key)))
        elif key in MAPPINGS and type(value) is dict:
            for inner in value.keys() & WEIGHTY:
                message = f"`{inner}` is not read under `{key}`. Remove its indentation."
                problems.append(Refusal("misspelt-key", message, tree.line(key, inner)))
    if "title" in data and data["title"] is None:
        data["title"] = tree.typed("title").strip("~") or None
    elif type(data.get("title")) is str and not data["title"].strip():
        data["title"] = None
    if "facts" in known and type(data.get("facts")) is list:
        _merge_facts(tree, problems)
    for key in ("title", "short", "given"):
        if key in known and (refusal := tree.cut_by_comment(key)):
            problems.append(refusal)
    # `named` reads the lists of names, in more forms than the schema shows.
    rest = {key: value for key, value in data.items() if key not in NAME_LISTS}
    return conform(replace(tree, data=rest), schema, problems)


def named(tree: Tree, key: str, problems: list[Refusal]) -> tuple[Link, ...]:
    """A list of ids, each with its line. `a, b` and `[[a]]` mean what they seem to."""
    value = tree.data.get(key)
    if not value or value in ("false", "False"):
        return ()
    return tuple(_links(tree, value, (key,), problems))


def _links(tree: Tree, value: Any, path: KeyPath, problems: list[Refusal]) -> list[Link]:
    if type(value) is list:
        return [link for i, v in enumerate(value) for link in _links(tree, v, (*path, i), problems)]
    line = tree.line(*path)
    if type(value) is dict:
        problems.append(Refusal("bad-field", f"`{path[0]}` must be a list, as in [a, b].", line))
    if type(value) is not str:
        return []
    names = [name.strip() for name in value.split(",")] if len(path) == 1 else [value.strip()]
    return [Link(name.removeprefix("[[").removesuffix("]]"), line) for name in names if name]


def _merge_facts(tree: Tree, problems: list[Refusal]) -> None:
    """A list of `- F1: text` is read as the mapping that it stands for."""
    entries, merged = tree.data["facts"], {}
    if not all(type(entry) is dict for entry in entries):
        return
    for index, entry in enumerate(entries):
        for label, text in entry.items():
            old, new = ("facts", index, label), ("facts", label)
            if label in merged:
                message = f"`{label}` is given twice. Keep one."
                problems.append(Refusal("duplicate-key", message, tree.line(*old)))
            merged[label], tree.events[new], tree.keys[new] = text, tree.events[old], tree.keys[old]
    tree.data["facts"] = merged


@lru_cache(maxsize=1024)
def _mend(key: str, known: tuple[str, ...]) -> str:
    if "facts" in known and re.fullmatch(FACT_LABEL, key):
        return "Indent it under `facts:`."
    key = key.lower()
    if (meant := SYNONYMS.get(re.sub("[-_ ]", "", key))) not in known:
        meant = next((name for name in known if one_edit_apart(key, name)), None)
    return f"Write `{meant}`." if meant else ""
