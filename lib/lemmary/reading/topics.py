"""Topics, categories and ordinary pages, from their text."""

from lemmary.model.diagnostic import Refusal
from lemmary.model.library import Category, Macro, Topic
from lemmary.model.text import Text
from lemmary.reading.front_matter import (
    CategoryFront,
    TopicFront,
    named,
    read_front,
    split_front_matter,
)
from lemmary.reading.items import title
from lemmary.reading.spans import Scanner


def read_topic(
    id: str, file: str, text: str, macros: dict[str, Macro], problems: list[Refusal]
) -> Topic | None:
    tree, markdown, line = split_front_matter(text)
    if tree is None:
        message = "A topic opens with front matter: `---`, its `title` and `items`, and `---`."
        raise Refusal("front-matter", message)
    if (front := read_front(tree, TopicFront, problems)) is None:
        return None
    scanner = Scanner(macros, problems)
    return Topic(
        id=id,
        file=file,
        summary=_body(scanner, markdown, line),
        title=title(tree, scanner),
        items=named(tree, "items", problems),
        examples=named(tree, "examples", problems),
        origin=front.origin.lower(),
        draft=front.status == "draft",
    )


def read_category(
    id: str, file: str, text: str, macros: dict[str, Macro], problems: list[Refusal]
) -> Category:
    tree, markdown, line = split_front_matter(text)
    scanner = Scanner(macros, problems)
    front = read_front(tree, CategoryFront, problems) if tree else None
    name = title(tree, scanner) if tree and front and front.title else folder_category(id).title
    return Category(id, name, _body(scanner, markdown, line), file)


def folder_category(id: str) -> Category:
    """A category that has no `_category.md` is named after its folder."""
    name = id.rpartition("/")[2].replace("-", " ").replace("_", " ")
    return Category(id, Text(name[:1].upper() + name[1:], 1))


def read_page(text: str, macros: dict[str, Macro], problems: list[Refusal]) -> Text:
    return Scanner(macros, problems, page=True).text(text, 1)


def _body(scanner: Scanner, markdown: str, line: int) -> Text | None:
    text = scanner.text(markdown, line)
    return text if text.markdown else None
