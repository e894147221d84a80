"""The front matter of items, topics and categories: where it is, and what it may say."""

import re
from functools import lru_cache
from typing import Annotated, ClassVar, Literal, TypeVar

from msgspec import Meta, Struct

from lemmary.model.diagnostic import Refusal
from lemmary.model.item import Kind, Provenance
from lemmary.model.spelling import one_edit_apart
from lemmary.model.text import Link
from lemmary.reading.schema import conform
from lemmary.reading.yaml_tree import Tree, parse_yaml

S = TypeVar("S", bound=Struct)
Publication = Literal["draft", "published"]

OPENING = re.compile(r"\n*+---\n")
CLOSING = re.compile(r"^(?:---|\.\.\.)$", re.M)
SYNONYMS = dict.fromkeys(("dependencies", "depends_on", "depends-on", "depends", "uses"), "deps")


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
    if not (closing := CLOSING.search(text, opening.end())):
        message = "The front matter that opens here is never closed. End it with a `---` line."
        raise Refusal("front-matter", message, opening[0].count("\n"))
    tree = parse_yaml(text[opening.end() : closing.start()], opening[0].count("\n") + 1)
    return tree, text[closing.end() + 1 :], text.count("\n", 0, closing.end()) + 2


def read_front(tree: Tree, schema: type[S], problems: list[Refusal]) -> S | None:
    """Unknown keys are kept, unless they look like a slip that would drop something silently."""
    for key in tree.data:
        if key not in schema.__struct_fields__ and (meant := _meant(key, schema.__struct_fields__)):
            message = f"`{key}` is not read. Write `{meant}`."
            problems.append(Refusal("misspelt-key", message, tree.line(key)))
    if "title" in tree.data and tree.data["title"] is None:
        tree.data["title"] = tree.typed("title").strip("~") or None
    return conform(tree, schema, problems)


def named(tree: Tree, key: str, names: tuple[str, ...]) -> tuple[Link, ...]:
    """A list of ids, each with its line."""
    return tuple([Link(name, tree.line(key, index)) for index, name in enumerate(names)])


@lru_cache(maxsize=1024)
def _meant(key: str, known: tuple[str, ...]) -> str | None:
    key = key.lower()
    if SYNONYMS.get(key) in known:
        return SYNONYMS[key]
    return next((name for name in known if one_edit_apart(key, name)), None)
