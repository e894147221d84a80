"""What differs between two states of a library, item by item."""

import ast
import posixpath
from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from lemmary.assessment import Assessment
from lemmary.contributing.references import is_use, syntax_tree
from lemmary.model.item import DEFINING_KINDS
from lemmary.reviews.digests import Digests
from lemmary.reviews.records import Record, read_records
from lemmary.reviews.wording import section_wording


class Side:
    def __init__(self, assessment: Assessment) -> None:
        self.library, self.graph = assessment.library, assessment.graph
        self.verdicts, self.errors = assessment.verdicts, assessment.errors
        self.digests = Digests(self.library, self.graph)
        self.records: dict[str, tuple[Record, ...]] = read_records(self.library)[0]

    def read(self, file: str) -> bytes:
        with open(f"{self.library.root}/{file}", "rb") as stream:
            return stream.read().replace(b"\r\n", b"\n")


class Comparison:
    """Items go by today's ids, except those that are gone."""

    def __init__(self, before: Assessment, after: Assessment) -> None:
        self.before, self.after = Side(before), Side(after)
        then, now, names = before.library.items, after.library.items, after.library.names
        self.earlier = {names[id]: id for id in then if id in names and names[id] not in then}
        """The id that each surviving item had."""
        self.earlier |= {id: id for id in now if id in then}
        kept = set(self.earlier.values())
        self.added = [id for id in now if id not in self.earlier]
        self.removed = [id for id in then if id not in kept]
        self.renamed = {old: id for id, old in self.earlier.items() if old != id}

    @cached_property
    def changed(self) -> dict[str, list[str]]:
        """The parts that differ, for each item that has any."""
        found = {id: self._text_changes(old, id) for id, old in sorted(self.earlier.items())}
        for id, parts in found.items():
            if self._check_differs(self.earlier[id], id):
                parts.append("check")
        return {id: parts for id, parts in found.items() if parts}

    def restated(self, id: str) -> bool:
        """Whether what its dependants rely on has changed."""
        parts = set(self.changed.get(id, ()))
        defines = self.after.library.items[id].kind in DEFINING_KINDS
        return bool(parts & {"kind", "statement"}) or (defines and "title" in parts)

    def _text_changes(self, old: str, id: str) -> list[str]:
        before, after = self.before, self.after
        same_file = before.library.fingerprints[old] == after.library.fingerprints[id]
        if same_file and id not in after.library.data and old not in before.library.data:
            return []

        def parts(side: Side, id: str) -> dict[str, object]:
            item, words = side.library.items[id], side.digests.wording(id)
            return {
                "kind": item.kind,
                "title": words.title,
                "statement": (
                    side.digests.own_statement(id),
                    self._ids(side, words.statement_links),
                ),
                "proof": (
                    words.facts,
                    side.digests.own_proof(id),
                    self._ids(side, words.other_links),
                ),
                "dependencies": sorted(self._ids(side, side.graph.deps[id])),
                "proved_here": item.proved_here,
                "justified_by": sorted(self._ids(side, side.graph.justifiers.get(id, ()))),
                "provenance": item.provenance,
                "sources": [replace(source, line=0) for source in item.sources],
                "remarks": [section_wording(s) for s in item.remarks + item.references],
            }

        earlier = parts(before, old)
        return [name for name, value in parts(after, id).items() if value != earlier[name]]

    def _ids(self, side: Side, names: Iterable[str]) -> list[str]:
        ids = [side.library.names.get(name, name) for name in names]
        return [self.renamed.get(id, id) for id in ids] if side is self.before else ids

    def _check_differs(self, old: str, id: str) -> bool:
        """Comments, layout and a renamed id in `use` make no difference to a check."""
        before, after = self.before, self.after
        then, now = before.library.checks.get(old), after.library.checks.get(id)
        if not (then and now):
            return bool(then or now)
        if _data(before, old) != _data(after, id):
            return True
        earlier, source = before.read(then), after.read(now)
        return earlier != source and self._code(before, earlier) != self._code(after, source)

    def _code(self, side: Side, source: bytes) -> object:
        if (tree := syntax_tree(source)) is None:
            return source
        for node in ast.walk(tree):
            for argument in node.args if isinstance(node, ast.Call) and is_use(node) else ():
                if isinstance(argument, ast.Constant) and isinstance(argument.value, str):
                    [argument.value] = self._ids(side, [argument.value])
        try:
            return ast.dump(tree)
        except (RecursionError, ValueError):
            return source


def _data(side: Side, id: str) -> dict[str, bytes]:
    stem = posixpath.splitext(side.library.items[id].file)[0]
    return {file.removeprefix(stem): side.read(file) for file in side.library.data.get(id, ())}
