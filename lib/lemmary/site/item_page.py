"""An item: the part that its own page and its topics share, and its own page."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from markupsafe import Markup
from msgspec.structs import replace

from lemmary.model.item import Item, Source, Step
from lemmary.model.review import Objection, Review
from lemmary.model.text import Formula
from lemmary.model.verdict import Verdict
from lemmary.site import evidence, tree
from lemmary.site.addresses import item_path
from lemmary.site.kit import Heading, Kit, Page
from lemmary.site.listings import listing
from lemmary.site.markers import around, hole, placed
from lemmary.site.media import svg_address
from lemmary.site.prose import Setting

USERS_SHOWN = 12
TEX_SPECIAL = re.compile(r"(?<!\\)[&%#_${}]")


@dataclass(frozen=True)
class Article:
    chips: Markup
    """Kind and provenance."""
    badges: Markup
    """Status and evidence."""
    body: Markup
    contents: list[Heading]
    has_subheadings: bool


class Items:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.chips = kit.macros("chips")
        self.article = lru_cache(maxsize=600)(self._article)
        self.origins = lru_cache(maxsize=None)(self.chips.origins)
        self.heading: Callable[[str, str], Markup] = lru_cache(256, typed=True)(self.chips.heading)
        self.review = lru_cache(maxsize=1024)(self.chips.review)
        self.fold_out = self.chips.provenance_fold_out()
        self.drawings = kit.macros("drawings")
        self.around_curve = around(self.drawings.curve(hole("path")))
        self.tags: dict[tuple[str, bool], str] = {}
        self.headings: dict[str, Markup] = {}

    def page(self, id: str) -> Page:
        kit, graph = self.kit, self.kit.graph
        item, verdict, article = kit.library.items[id], kit.verdicts[id], self.article(id)
        previous, following = kit.neighbours(id)
        contents = list(article.contents)

        def heading(anchor: str, title: str) -> Markup:
            contents.append(Heading(anchor, title))
            return self.heading(anchor, title)

        content = kit.render(
            "item",
            item=item,
            verdict=verdict,
            title=kit.prose.title(id),
            article=article,
            fold_out=self.fold_out,
            heading=heading,
            check=self._check(item, verdict),
            deps=Markup("".join(map(kit.entry, graph.deps[id]))),
            users=Markup("".join(map(kit.entry, graph.users[id][:USERS_SHOWN]))),
            further_users=[kit.entry(user) for user in graph.users[id][USERS_SHOWN:]],
            justifiers=graph.justifiers.get(id, ()),
            justified=graph.justified[id],
            tree=self._tree(id),
            sources=sources(kit, item.sources),
            home=kit.library.homes.get(id),
            previous=previous,
            next=following,
            citation_title=_for_bibtex(item),
            canonical=kit.addresses.canonical(item_path(id)),
        )
        title = kit.plain(item.title)
        if item.kind == "false-statement" and not title.lower().startswith("false"):
            title = f"False: {title}"
        description = kit.description(item.statement[0].body if item.statement else None)
        if item.kind == "false-statement":
            description = f"False statement. {description}"
        return Page(title, description, placed(content), tuple(contents))

    def _article(self, name: str) -> Article:
        kit = self.kit
        item, verdict = kit.library.items[name], kit.verdicts[name]
        setting = Setting(
            item.file,
            frozenset([fact.label for fact in item.facts]),
            frozenset([step.number for step in item.steps]),
            evidence.marks(item, verdict.check),
        )
        sections = (*item.statement, *item.references, *item.remarks)
        texts = [section.body for section in sections] + [fact.text for fact in item.facts]
        texts += [item.given] if item.given else []
        texts += [item.proof.prose, *[step.text for step in item.steps]] if item.proof else []
        html = defaultdict(str, zip(map(id, texts), kit.prose.blocks(texts, setting), strict=False))
        contents: list[Heading] = []
        uses: dict[str, int] = defaultdict(int)

        def heading(anchor: str, text: Any) -> Markup:
            uses[anchor] += 1
            anchor += f"-{uses[anchor]}" * (uses[anchor] > 1)
            if isinstance(text, str):
                title = text
            elif text.spans:
                title = kit.prose.inline(text, setting)
            elif (title := self.headings.get(text.markdown, "")) == "":
                title = self.headings[text.markdown] = kit.prose.label(text)
            contents.append(Heading(anchor, title))
            return self.heading(anchor, title)

        body = kit.render(
            "article",
            item=item,
            verdict=verdict,
            prose=lambda text: Markup(html[id(text)]),
            heading=heading,
            facts=[(fact.label, html[id(fact.text)]) for fact in item.facts],
            steps=[
                (
                    step.number,
                    html[id(step.text)],
                    self._tags(step, setting),
                    step is item.steps[-1],
                )
                for step in item.steps
            ],
            coverage=evidence.coverage(verdict.check),
            objections=_objections(item, verdict),
        )
        provenance = item.provenance
        chips = self.origins(item.kind, provenance, item.origin, item.draft, bool(item.proof))
        badges = self.chips.badges(item, verdict, evidence.extents(verdict.check), self.review)
        return Article(chips, badges, body, contents, any("<h" in piece for piece in html.values()))

    def _tags(self, step: Step, setting: Setting) -> str:
        chips = []
        for tag in step.tags:
            known = tag.name in (setting.facts if tag.kind == "fact" else setting.steps)
            if tag.typeset:
                chips.append(self.chips.tag(tag, self.kit.prose.label(tag.typeset), False))
            elif (html := self.tags.get(key := (tag.text, known))) is None:
                chips.append(self.tags.setdefault(key, self.chips.tag(tag, tag.text, known)))
            else:
                chips.append(html)
        return "".join(chips)

    def _check(self, item: Item, verdict: Verdict) -> Markup | None:
        if (result := verdict.check) is None:
            return None
        return self.kit.render(
            "check",
            item=item,
            result=result,
            file=self.kit.library.checks[item.id],
            listing=Markup(listing(self.kit.library, item.id)),
            tally=evidence.tally(result),
            standing=evidence.standing,
            svg_address=lambda svg: svg_address(svg.encode()),
        )

    def _tree(self, id: str) -> Markup:
        node, layout = self.kit.node, tree.lay_out(self.kit.graph, id)
        columns = []
        for column in layout.columns:
            parts: list[str] = []
            for member, row in column.items():
                before, after = node(member)
                parts += (before, f"--r:{row}", ";--in:none" * (member in layout.leaves), after)
            columns.append(Markup("".join(parts)))
        before, after = self.around_curve
        curves = [Markup(before + (after + before).join(paths) + after) for paths in layout.curves]
        html: Markup = self.drawings.tree(layout, columns, curves, self.kit.explorer_href(id))
        return html


def sources(kit: Kit, found: Iterable[Source]) -> list[Markup]:
    """Each source once, however many items name it."""
    return list(dict.fromkeys([kit.source(replace(source, line=0)) for source in found]))


def _for_bibtex(item: Item) -> str:
    title = item.title.fill(
        lambda span: f"${span.tex}$" if isinstance(span, Formula) else "",
        lambda prose: TEX_SPECIAL.sub(r"\\\g<0>", prose),
    )
    return f"False statement: {title}" if item.kind == "false-statement" else title


def _objections(item: Item, verdict: Verdict) -> dict[str, list[tuple[Review, Objection]]]:
    """Those that stand, by the step or fact that they concern."""
    found: dict[str, list[tuple[Review, Objection]]] = {}
    for standing in verdict.reviews:
        for objection in standing.review.objections if standing.state == "current" else ():
            places = {step.number for step in item.steps} | {fact.label for fact in item.facts}
            at = objection.at if objection.at in places else ""
            found.setdefault(at, []).append((standing.review, objection))
    return found
