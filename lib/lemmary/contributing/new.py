"""A new item and its check, from the templates."""

import posixpath
from pathlib import Path

from lemmary.contributing.edits import Plan, apply, with_entry
from lemmary.contributing.ids import free_id
from lemmary.contributing.scaffold import create, render
from lemmary.model.diagnostic import Refusal
from lemmary.model.item import EXAMPLE_KINDS, Kind
from lemmary.model.library import Library, Topic
from lemmary.model.spelling import suggestion
from lemmary.reading.library import read_library

# The headings of each kind's statement and proof.
HEADINGS: dict[Kind, tuple[str, str]] = {
    "definition": ("Definition", ""),
    "algorithm": ("Algorithm", ""),
    "remark": ("Remark", ""),
    "example": ("Example", "Verification"),
    "counterexample": ("Statement refuted", "Counterexample"),
    "false-statement": ("Statement", "Refutation"),
}


def add_item(root: Path, kind: Kind, name: str, topic_name: str | None) -> tuple[list[str], str]:
    """The files written, and the topic's file if the item was listed in one."""
    if not (root / "items").is_dir():
        message = f"{root} has no items/. Name a library with --library, or run `lemmary init`."
        raise Refusal("no-library", message)
    library, _ = read_library(root)
    id, folder, plan = free_id(library, name), "items", Plan()
    if topic_name is not None:
        topic = _topic(library, topic_name)
        text = (root / topic.file).read_bytes().decode()
        key = "examples" if kind in EXAMPLE_KINDS else "items"
        if id not in {link.target for link in topic.items + topic.examples}:
            plan.edits[topic.file] = with_entry(text, key, id)
        if members := library.members(topic):
            folder = posixpath.dirname(library.items[members[-1]].file)
    statement, proof = HEADINGS.get(kind, ("Statement", "Proof"))
    files = {
        f"{folder}/{id}.md": render("item.md.jinja", kind=kind, statement=statement, proof=proof)
    }
    if kind != "remark":
        files[f"{folder}/{id}.py"] = render("check.py.jinja", id=id, proof=proof)
    create(root, files)
    apply(root, plan)
    return list(files), next(iter(plan.edits), "")


def _topic(library: Library, name: str) -> Topic:
    name = name.removesuffix(".md").rpartition("library/")[2] if name.endswith(".md") else name
    if name not in library.topic_names:
        hint = suggestion(name, library.topic_names) or " A topic is a file under library/."
        raise Refusal("unknown-topic", f"`{name}` names no topic.{hint}")
    return library.topics[library.topic_names[name]]
