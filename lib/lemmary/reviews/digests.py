"""What a reviewer of an item reads, as hashes, and what has changed since."""

import hashlib
import posixpath
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property

from msgspec import Struct

from lemmary import cache
from lemmary.graph.dependencies import Dependencies
from lemmary.model.item import DEFINING_KINDS
from lemmary.model.library import Library
from lemmary.reviews.wording import Wording, seal, wording
from lemmary.shelf import Shelf

# A set of definitions: one bit for each member, and the sum of the members' hashes. A sum does not
# depend on the paths by which they are reached, and grows from a subset's without a new walk.
Definitions = tuple[int, int]


class Digest(Struct, frozen=True, forbid_unknown_fields=True):
    """In parts, so that a stale review can say what changed."""

    title: str
    statement: str
    facts: str
    proof: str
    links: str
    definitions: str
    cites: dict[str, str] = {}
    """Each direct dependency's statement. The ids serve only to word a message."""


class Digests:
    """Today's digests, each computed when it is first asked for."""

    def __init__(self, library: Library, graph: Dependencies) -> None:
        self._library = library
        self._graph = graph
        self._wordings: dict[str, Wording] = {}
        self._statements: dict[str, str] = {}
        self._digests: dict[str, Digest] = {}

    def prepare(self, ids: Collection[str]) -> None:
        """Before many digests: take their wordings from the cache, or compute them on all cores."""
        library, code = self._library, cache.code_digest("reviews")
        cited = (dep for id in ids for dep in self._graph.deps[id])
        needed = {code + library.fingerprints[id]: id for id in (*ids, *cited, *self._defining)}
        wordings = Shelf[Wording]("wordings", library.root, Wording).fetch(
            list(needed), lambda keys: [wording(library.items[needed[key]]) for key in keys]
        )
        self._wordings.update(zip(needed.values(), wordings, strict=True))

    def of(self, id: str) -> Digest:
        if id not in self._digests:
            self._digests[id] = self._digest(id)
        return self._digests[id]

    def _digest(self, id: str) -> Digest:
        item, words, names = self._library.items[id], self.wording(id), self._library.names
        cites = {dep: self.statement(dep) for dep in sorted(self._graph.deps[id])}
        linked = [names.get(name, name) for name in words.statement_links + words.other_links]
        mentioned = [other for other in linked if other not in cites and other in self._bits]
        _, definitions = self._merge([self._beneath[other] for other in (id, *mentioned)])
        return Digest(
            title=seal(item.kind, item.proved_here, words.title),
            statement=self.own_statement(id),
            facts=words.facts,
            proof=self.own_proof(id),
            links=seal([cites.get(other) or self._shown(other) for other in linked]),
            definitions=seal(hex(definitions)),
            cites=cites,
        )

    def wording(self, id: str) -> Wording:
        if id not in self._wordings:
            self._wordings[id] = wording(self._library.items[id])
        return self._wordings[id]

    def own_statement(self, id: str) -> str:
        words = self.wording(id)
        return self._with_images(id, words.statement, words.statement_images)

    def own_proof(self, id: str) -> str:
        words = self.wording(id)
        return self._with_images(id, words.proof, words.other_images)

    def statement(self, id: str) -> str:
        """What a dependant relies on. A definition's title counts: it is the term defined."""
        if id not in self._statements:
            kind, words = self._library.items[id].kind, self.wording(id)
            term = words.title if kind in DEFINING_KINDS else ""
            links = [self._shown(name) for name in words.statement_links]
            self._statements[id] = seal(kind, term, self.own_statement(id), links)
        return self._statements[id]

    def changes(self, id: str, then: Digest) -> list[str]:
        """How the item differs from what was read. Empty while the review is current."""
        if then == (now := self.of(id)):
            return []
        own = {
            "its kind, title or proved_here changed": then.title != now.title,
            "its statement changed": then.statement != now.statement,
            "its facts changed": then.facts != now.facts,
            "its proof changed": then.proof != now.proof,
        }
        found = [reason for reason, changed in own.items() if changed]
        found += self._citation_changes(then.cites, now.cites)
        # Either of these follows from many of the above, and would then only confuse.
        if not found and then.definitions != now.definitions:
            found.append("a definition that it rests on or links changed")
        if not found and then.links != now.links:
            found.append("a link leads to another item, or to one that changed")
        return found

    def _citation_changes(self, then: dict[str, str], now: dict[str, str]) -> list[str]:
        if then == now or Counter(then.values()) == Counter(now.values()):
            return []
        then = {self._library.names.get(name, name): read for name, read in then.items()}
        found = [f"it no longer cites {id}" for id in then if id not in now]
        for id, statement in now.items():
            if id not in then:
                found.append(f"it now cites {id}")
            elif then[id] != statement:
                found.append(f"the statement of {id} changed")
        return found or ["what it cites changed"]

    def _with_images(self, id: str, words: str, paths: tuple[str, ...]) -> str:
        if not paths:
            return words
        folder = posixpath.dirname(self._library.items[id].file)
        return seal(words, [self._image(posixpath.join(folder, path)) for path in paths])

    def _image(self, file: str) -> str:
        """An image's content. Of a file that is no item's, only the path is taken."""
        if (file := posixpath.normpath(file)) in self._data:
            with suppress(OSError), open(self._library.root / file, "rb") as image:
                return hashlib.sha256(image.read().replace(b"\r\n", b"\n")).hexdigest()
        return file

    def _shown(self, name: str) -> str:
        """What a link shows. Unlike an id, it survives a rename."""
        library = self._library
        if name in library.names:
            return self.wording(library.names[name]).title
        return library.topic_names.get(name, name)

    @cached_property
    def _data(self) -> set[str]:
        return {file for files in self._library.data.values() for file in files}

    @cached_property
    def _defining(self) -> list[str]:
        return [id for id, item in self._library.items.items() if item.kind in DEFINING_KINDS]

    @cached_property
    def _bits(self) -> dict[str, int]:
        return {id: index for index, id in enumerate(self._defining)}

    @cached_property
    def _hashes(self) -> list[int]:
        return [int(self.statement(id), 16) for id in self._defining]

    @cached_property
    def _beneath(self) -> dict[str, Definitions]:
        """For each item, the definitions at or beneath it."""
        found: dict[str, Definitions] = {}
        for component in self._graph.components:
            sets = [found[dep] for id in component for dep in self._graph.deps[id] if dep in found]
            own = [self._bits[id] for id in component if id in self._bits]
            sets += [(1 << index, self._hashes[index]) for index in own]
            found.update(dict.fromkeys(component, self._merge(sets)))
        return found

    def _merge(self, sets: list[Definitions]) -> Definitions:
        if len(sets) == 1:
            return sets[0]
        largest, total = max(sets, key=lambda each: each[0].bit_count(), default=(0, 0))
        members = largest
        for bits, _ in sets:
            members |= bits
        added = members ^ largest
        while added:
            index = added.bit_length() - 1
            total += self._hashes[index]
            added ^= 1 << index
        return members, total
