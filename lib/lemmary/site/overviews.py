"""Pages about the whole library: home, the explorer, the status page and the bibliography."""

import re
from collections import Counter

from markupsafe import Markup

from lemmary.graph.closure import Closure
from lemmary.model.verdict import STATUSES
from lemmary.shelf import remembered
from lemmary.site import flowchart
from lemmary.site.kit import Heading, Kit, Page
from lemmary.site.tallies import tally

PANEL = re.compile(r"<!--\s*lemmary:\s*(totals|statuses|topics)\s*-->")
HEAVIEST = 20


def with_panels(kit: Kit, html: str) -> str:
    """An ordinary page, with each `<!-- lemmary: NAME -->` replaced by that panel."""

    def panel(match: re.Match[str]) -> str:
        return str(
            getattr(kit.macros("panels"), match[1])(tally(kit.assessment, kit.library.items))
        )

    return PANEL.sub(panel, html)


def home_page(kit: Kit) -> Page:
    content = kit.render("home", tally=tally(kit.assessment, kit.library.items))
    return Page(kit.site_name, kit.site_name, content)


def status_page(kit: Kit) -> Page:
    library, verdicts = kit.library, kit.verdicts
    contents: list[Heading] = []

    def heading(anchor: str, title: str) -> Markup:
        contents.append(Heading(anchor, title))
        return Markup(kit.macros("chips").heading(anchor, title, "", 2))

    whole = tally(kit.assessment, library.items)
    content = kit.render(
        "status",
        heading=heading,
        tally=whole,
        statuses=[status for status in STATUSES if status in whole.by_status],
        failing=[id for id, verdict in verdicts.items() if verdict.status == "failing"],
        blocked=Counter(verdict.blocked_by for verdict in verdicts.values()),
        errors=[error for error in kit.assessment.errors if not error.item],
        stale=[(id, s) for id, v in verdicts.items() for s in v.reviews if s.state == "stale"],
        heaviest=_heaviest_unchecked(kit),
    )
    return Page("Status", "What has been shown, topic by topic.", content, tuple(contents))


def explorer_page(kit: Kit) -> Page:
    edges, root = kit.topics.reduced, kit.library.root
    chart = remembered("map", root, edges, flowchart.Flowchart, lambda: flowchart.lay_out(edges))
    content = kit.render("explorer", chart=chart)
    return Page("Explorer", "The map of topics, and the graph around any item.", content)


def bibliography_page(kit: Kit) -> Page:
    citing: dict[str, dict[str, None]] = {key: {} for key in kit.library.works}
    for id, item in kit.library.items.items():
        for source in item.sources:
            citing.get(source.cite, {})[id] = None
    works = sorted(kit.library.works.values(), key=lambda work: (work.title.casefold(), work.key))
    content = kit.render("bibliography", works=works, citing=citing)
    return Page("Bibliography", "The works that this library cites.", content)


def _heaviest_unchecked(kit: Kit) -> list[tuple[str, int]]:
    """The unchecked results on which most items rest."""
    above = Closure(kit.closure.order[::-1], kit.graph.users).beneath
    found = [
        (id, above[id].bit_count())
        for id, item in kit.library.items.items()
        if item.is_result and kit.verdicts[id].status == "unchecked" and above[id]
    ]
    return sorted(found, key=lambda pair: -pair[1])[:HEAVIEST]
