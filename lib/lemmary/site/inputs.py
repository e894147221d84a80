"""A hash of all that each page is made from, so that a build can keep the pages that are the same.

Whatever a template shows must be in here. tests/site/test_incremental.py compares the result
with a cold build after random edits.
"""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from lemmary.cache import code_digest, digest
from lemmary.model.text import Text
from lemmary.site.kit import Kit
from lemmary.site.listings import source

LOCAL_ADDRESS = re.compile(r"!\[|\](?:\(|: *+)(?!https?:)")


class Inputs:
    """A method gives None for a page that shows more than is tracked, and so is always made."""

    def __init__(self, kit: Kit) -> None:
        self.kit, self.library, self.graph = kit, kit.library, kit.graph
        self.article = cache(self._article)

    @cached_property
    def common(self) -> str:
        kit, library = self.kit, self.library
        # A user's template may show anything at all.
        overrides = [path for folder in kit.overrides for path in Path(folder).glob("lemmary/**/*")]
        anything = overrides and (
            [(str(path), path.read_bytes()) for path in sorted(overrides) if path.is_file()],
            [library.fingerprints, kit.verdicts, library.topics, library.categories],
        )
        return digest(
            code_digest("site", "graph", "model", "reading"),
            kit.addresses,
            kit.site_name,
            kit.edit_url("items/any.md"),
            [kit.overview_path(name) for name in ("explorer", "bibliography")],
            kit.figures.key(),
            library.works,
            library.macros,
            {id: self._label(topic.title) for id, topic in library.topics.items()},
            anything,
        )

    @cached_property
    def faces(self) -> dict[str, str]:
        """What other pages show of each item."""
        verdicts, label = self.kit.verdicts, self._label
        return {
            id: digest(
                id,
                i.kind,
                i.is_result,
                verdicts[id].status,
                label(i.title),
                i.short and label(i.short),
            )
            for id, i in self.library.items.items()
        }

    @cached_property
    def _with_deps(self) -> dict[str, str]:
        faces = self.faces
        return {id: digest(faces[id], [faces[d] for d in ds]) for id, ds in self.graph.deps.items()}

    def item(self, id: str) -> str | None:
        if (article := self.article(id)) is None:
            return None
        graph, faces = self.graph, self.faces
        lists = (graph.users[id], graph.justifiers.get(id, ()), graph.justified[id])
        return digest(
            self.common,
            article,
            [self._with_deps[dep] for dep in graph.deps[id]],
            [[faces[other] for other in found] for found in lists],
            self.library.homes.get(id),
            [other and faces[other] for other in self.kit.neighbours(id)],
            id in self.library.checks and (self.library.checks[id], source(self.library, id)),
        )

    def topic(self, id: str) -> str | None:
        kit, topic = self.kit, self.library.topics[id]
        parts, texts = list(map(self.article, kit.members(id))), [t for t in [topic.summary] if t]
        if None in parts or _has_local_address(texts):
            return None
        links = self._targets(link.target for text in texts for link in text.links())
        needs = sorted(kit.topics.needs[id], key=kit.topics.rank.__getitem__)
        main = self.library.resolve(topic.items)
        return digest(self.common, topic, parts, links, main, needs, kit.flow(id))

    def whole_graph(self) -> str:
        return digest(self.common, [self._with_deps[id] for id in self.kit.closure.order])

    def _article(self, id: str) -> str | None:
        item, verdict = self.library.items[id], self.kit.verdicts[id]
        if not item.is_plain and _has_local_address(item.texts()):
            return None
        blocker, links = self.faces.get(verdict.blocked_by), self._targets(item.mentions)
        return digest(self.library.fingerprints[id], verdict, blocker, self.faces[id], links)

    def _targets(self, mentioned: Iterable[str]) -> list[str | None]:
        names, topics, faces = self.library.names, self.library.topic_names, self.faces
        return [faces[names[name]] if name in names else topics.get(name) for name in mentioned]

    def _label(self, text: Text) -> str:
        """A link in a title shows another item's title."""
        return text.source() + (self.kit.plain(text) if text.links() else "")


def _has_local_address(texts: list[Text]) -> bool:
    """What an image or a Markdown link shows is not tracked."""
    return any(LOCAL_ADDRESS.search(text.markdown) for text in texts)
