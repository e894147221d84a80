"""An item as a judge receives it: its own text, and the statements that it relies on."""

from lemmary.graph.dependencies import Dependencies
from lemmary.model.item import DEFINING_KINDS, Item
from lemmary.model.library import Library
from lemmary.reviews.wording import footnotes


def dossier(library: Library, graph: Dependencies, id: str) -> str:
    item = library.items[id]
    parts = ["# The item under review", *_stated(item)]
    if item.given:
        parts.append(f"**Given:** {item.given.source()}")
    parts += [f"[{fact.label}] {fact.text.source()}" for fact in item.facts]
    if item.proof:
        parts += [f"### {item.proof.heading.source()}", item.proof.prose.source()]
    for step in item.steps:
        parts.append(f"{step.number} {step.text.source()} [{', '.join(t.text for t in step.tags)}]")
    argued = [item.given, *(fact.text for fact in item.facts), *(step.text for step in item.steps)]
    argued += [item.proof.prose] if item.proof else []
    parts += [note.source() for note in footnotes(item, argued)]
    # Nothing is sent that the digest leaves out, or an edit to it would not stale the verdict.
    stated = [item.title, item.given, *(section.body for section in item.statement)]
    linked = library.resolve([link for text in stated if text for link in text.links()])
    defined = [other for other in linked if library.items[other].kind in DEFINING_KINDS]
    if cited := [other for other in dict.fromkeys([*graph.deps[id], *defined]) if other != id]:
        parts.append("# What it cites")
        parts += [part for other in cited for part in _stated(library.items[other])]
    return "\n\n".join(filter(None, parts))


def _stated(item: Item) -> list[str]:
    names = " or ".join(f"[[{name}]]" for name in (item.id, *(a.target for a in item.aliases)))
    parts = [f"## {names} ({item.kind}): {item.title.source()}"]
    for section in item.statement:
        parts += [f"### {section.heading.source()}" if section.heading else ""]
        parts += [section.body.source()]
    return parts + [note.source() for note in footnotes(item, [s.body for s in item.statement])]
