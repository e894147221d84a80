"""The library as data: `library.json` for other tools, and the smaller file of the explorer."""

from typing import Any

from msgspec import json

from lemmary.model.verdict import Verdict
from lemmary.site import evidence
from lemmary.site.addresses import item_path, topic_path
from lemmary.site.kit import Kit

VERSION = 1
"""Of `library.json`. It rises when a key is removed or changes its meaning."""


def library_json(kit: Kit) -> bytes:
    library, graph, url = kit.library, kit.graph, kit.addresses.url
    items = {
        id: {
            "kind": item.kind,
            "title": item.title.source(),
            "url": url(item_path(id)),
            "topic": library.homes.get(id),
            "aliases": [alias.target for alias in item.aliases],
            "provenance": item.provenance,
            "status": kit.verdicts[id].status,
            "evidence": _evidence(kit.verdicts[id]),
        }
        for id, item in library.items.items()
    }
    edges = [
        (source, id, kind)
        for kind, sources in (("dependency", graph.deps), ("justification", graph.justifiers))
        for id, found in sources.items()
        for source in found
    ]
    topics = {
        id: {"title": topic.title.source(), "url": url(topic_path(id)), "items": kit.members(id)}
        for id, topic in library.topics.items()
    }
    return json.encode({"version": VERSION, "items": items, "edges": edges, "topics": topics})


def explorer_json(kit: Kit) -> bytes:
    """Items in a valid reading order, with their dependencies by position."""
    items, rank, prose = kit.library.items, kit.closure.rank, kit.prose
    words = kit.macros("words")
    rows = [
        (
            id,
            items[id].kind,
            kit.verdicts[id].status,
            items[id].is_result,
            str(prose.title(id)),
            str(prose.label(short)) if (short := items[id].short) else "",
            kit.plain(items[id].title),
            [rank[dep] for dep in kit.graph.deps[id]],
        )
        for id in kit.closure.order
    ]
    ending = "/" if kit.addresses.directory_urls else ".html"
    return json.encode({"kinds": words.KINDS, "ending": ending, "items": rows})


def _evidence(verdict: Verdict) -> dict[str, Any]:
    result = verdict.check
    check = result and {
        "passed": result.passed,
        "classes": evidence.extents(result),
        "steps": evidence.coverage(result),
        "relations": dict(evidence.tally(result)) if result.passed else {},
    }
    return {
        "precheck": not verdict.errors,
        "check": check,
        "reviews": verdict.reviews,
        "blocked_by": verdict.blocked_by or None,
        "rests_on": {"imported": verdict.imported_below, "unchecked": verdict.unchecked_below},
    }
