"""Rules about names: every link, dependency, alias and citation must name one thing."""

from collections.abc import Callable, Iterable, Iterator

from lemmary.model.diagnostic import Diagnostic
from lemmary.model.library import Library
from lemmary.model.spelling import suggestion
from lemmary.model.text import Link, Text

# Each suggestion compares a name with every id.
MOST_SUGGESTIONS = 25


def hints(known: Iterable[str], otherwise: str) -> Callable[[str], str]:
    """A function that ends a message with the nearest known name, or else with `otherwise`."""
    names, given = list(known), dict[str, str]()

    def hint(name: str) -> str:
        if name not in given and len(given) < MOST_SUGGESTIONS:
            given[name] = suggestion(name, names)
        return given.get(name) or otherwise

    return hint


def dangling(library: Library) -> Iterator[Diagnostic]:
    names, topics = library.names, library.topic_names
    nearest = hints([*names, *topics], " Add the item, or correct the id.")

    def hint(name: str) -> str:
        return " It names a topic; list the items that are meant." * (name in topics) or nearest(
            name
        )

    def unknown(
        file: str, ids: tuple[Link, ...], texts: list[Text], item: str = ""
    ) -> Iterator[Diagnostic]:
        code = "unknown-dependency" if item else "unknown-entry"
        for link in ids:
            if link.target not in names:
                message = f"`{link.target}` names no item.{hint(link.target)}"
                yield Diagnostic(file, link.line, code, message, item=item)
        for link in [link for text in texts for link in text.links()]:
            if link.target not in names and link.target not in topics:
                message = f"[[{link.target}]] names no item or topic.{hint(link.target)}"
                yield Diagnostic(file, link.line, "dangling-link", message, item=item)

    known = names.keys() | topics.keys()
    for item in library.items.values():
        texts = [] if known.issuperset(item.mentions) else item.texts()
        yield from unknown(item.file, item.deps + item.justified_by, texts, item.id)
    for topic in library.topics.values():
        yield from unknown(topic.file, topic.items + topic.examples, [])
    for file, texts in library.other_texts().items():
        yield from unknown(file, (), texts)


def aliases(library: Library) -> Iterator[Diagnostic]:
    owners: dict[str, str] = {}
    for item in library.items.values():
        for alias in item.aliases:
            name = alias.target
            if name in library.items and name != item.id:
                message = f"The alias `{name}` is another item's id, and the id wins. Remove it."
                yield Diagnostic(item.file, alias.line, "alias-shadowed", message, item=item.id)
            elif name in owners:
                message = f"`{name}` is already an alias of `{owners[name]}`. Remove one."
                yield Diagnostic(item.file, alias.line, "duplicate-alias", message, item=item.id)
            owners.setdefault(name, item.id)


def citations(library: Library) -> Iterator[Diagnostic]:
    hint = hints(library.works, " Add it, or correct the key.")
    for item in library.items.values():
        for source in item.sources:
            if source.cite and source.cite not in library.works:
                message = f"references.bib has no entry `{source.cite}`.{hint(source.cite)}"
                yield Diagnostic(item.file, source.line, "unknown-citation", message, item=item.id)
