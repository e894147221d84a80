"""A hash of all that each page is made from, so that a build can keep the pages that are the same.

Whatever a template shows must be in here. tests/site/test_incremental.py compares the result
with a cold build after random edits.
"""

import re
from functools import cache, cached_property
from pathlib import Path

from lemmary.cache import code_digest, digest
from lemmary.model.text import Link, Text
from lemmary.site.kit import Kit
from lemmary.site.listings import source

LOCAL_ADDRESS = re.compile(r"\](?:\(|: *+)(?!https?:)")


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
        parts = [self._prose([topic.summary] if topic.summary else [])]
        parts += map(self.article, kit.members(id))
        if None in parts:
            return None
        needs = sorted(kit.topics.needs[id], key=kit.topics.rank.__getitem__)
        main = self.library.resolve(topic.items)
        return digest(self.common, topic, parts, main, needs, kit.flow(id))

    def whole_graph(self) -> str:
        return digest(self.common, [self._with_deps[id] for id in self.kit.closure.order])

    def _article(self, id: str) -> str | None:
        if (prose := self._prose(self.library.items[id].texts())) is None:
            return None
        verdict = self.kit.verdicts[id]
        blocker = self.faces.get(verdict.blocked_by)
        return digest(self.library.fingerprints[id], verdict, blocker, self.faces[id], prose)

    def _prose(self, texts: list[Text]) -> str | None:
        """What these texts show that is not in them. Figures and images are not tracked."""
        markdown = "".join([text.markdown for text in texts])
        if "tikz" in markdown or "![" in markdown or LOCAL_ADDRESS.search(markdown):
            return None
        names, topics, faces = self.library.names, self.library.topic_names, self.faces
        links = [span for text in texts for span in text.spans if type(span) is Link]
        shown = [
            faces[names[k.target]] if k.target in names else topics.get(k.target) for k in links
        ]
        return digest(shown, [self._label(link.label) for link in links if link.label])

    def _label(self, text: Text) -> str:
        """A link in a title shows another item's title."""
        return text.source() + (self.kit.plain(text) if text.links() else "")
