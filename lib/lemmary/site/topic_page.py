"""A topic's page, with its items inlined, and a category's index."""

import re

from markupsafe import Markup

from lemmary.model.text import Text
from lemmary.site import flowchart
from lemmary.site.item_page import Items, sources
from lemmary.site.kit import Heading, Kit, Page
from lemmary.site.markers import placed, scope
from lemmary.site.prose import Setting

SUBHEADING = re.compile(r"<(/?)h[1-6]>")


def topic_page(kit: Kit, items: Items, id: str) -> Page:
    library = kit.library
    topic, members = library.topics[id], kit.members(id)
    main = library.resolve(topic.items)
    examples = members[len(main) :]
    contents: list[Heading] = []

    def heading(anchor: str, title: str, held: list[str] | None = None, number: bool = True) -> str:
        title = f"{len(contents) + 1} · {title}" if number else title
        children = [
            Heading(id, kit.macros("entries").name(library.items[id], kit.prose.title(id)))
            for id in held or ()
        ]
        contents.append(Heading(anchor, title, tuple(children)))
        return placed(items.chips.heading(anchor, title))

    def inlined(id: str) -> Markup:
        article = items.article(id)
        # The author's own subheadings go below those of the item's sections.
        body = article.body
        if article.has_subheadings:
            body = Markup(SUBHEADING.sub(r"<\1h5>", body))
        html = kit.render("inlined", item=library.items[id], article=article, body=body)
        return placed(html, scope(id), level=4)

    content = kit.render(
        "topic",
        topic=topic,
        fold_out=items.fold_out,
        heading=heading,
        tally=kit.topic_tally(id),
        prerequisites=sorted(kit.topics.needs[id], key=kit.topics.rank.__getitem__),
        summary=_block(kit, topic.summary, topic.file),
        flowchart=_flowchart(kit, id),
        main=main,
        examples=examples,
        inlined=inlined,
        sources=sources(kit, (s for id in members for s in library.items[id].sources)),
    )
    title = kit.plain(topic.title)
    return Page(title, kit.description(topic.summary) or title, content, tuple(contents))


def category_page(kit: Kit, id: str) -> Page:
    category = kit.library.categories[id]
    overview = _block(kit, category.overview, category.file)
    content = kit.render("category", category=category, overview=overview)
    title = kit.plain(category.title)
    return Page(title, kit.description(category.overview) or title, content)


def _block(kit: Kit, text: Text | None, file: str) -> Markup | None:
    return placed(kit.prose.blocks([text], Setting(file))[0]) if text else None


def _flowchart(kit: Kit, topic: str) -> Markup | None:
    if not (edges := kit.flow(topic)):
        return None
    chart = flowchart.lay_out(edges)
    landmarks = any(kit.library.items[id].landmark for id in edges)
    nodes = [Markup(f"left:{x}px;top:{y}px".join(kit.node(id))) for id, x, y in chart.nodes]
    html: Markup = kit.macros("drawings").flowchart(chart, nodes, landmarks)
    return html
