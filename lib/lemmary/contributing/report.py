"""The Markdown report on a pull request."""

from lemmary.contributing.comparison import Comparison
from lemmary.contributing.concerns import CONCERNS
from lemmary.contributing.revision import Revision
from lemmary.contributing.scaffold import render
from lemmary.reporting import counted, inert
from lemmary.reviews.backlog import named, results_above
from lemmary.reviews.records import one_line

# GitHub drops a job summary of over 1 MiB.
MOST_ROWS = 100
LONGEST_TEXT = 200
PLAIN_FILES = (".md", ".yml", ".bib", ".tex")


def report(change: Comparison, revision: Revision) -> str:
    before, after = change.before, change.after
    concerns = {heading: list(find(change)) for heading, find in CONCERNS.items()}
    inside, outside = revision.changed_files()
    # Scripts and pages beside the items reach the site, and what is outside them runs unconfined.
    others = [f for f in inside if not f.startswith("items/") and not f.endswith(PLAIN_FILES)]
    concerns["Other files changed, which no check or confinement covers"] = [
        (file, "") for file in outside + others
    ]
    restated = [id for id in change.changed if change.restated(id)]
    above = results_above(after.library, after.graph) if restated else {}
    weights = {id: above[id] for id in restated}
    statuses = [
        (id, before.verdicts[old].status, after.verdicts[id].status)
        for id, old in sorted(change.earlier.items())
        if before.verdicts[old].status != after.verdicts[id].status
    ]
    # `blocked` only follows from another row, and must not crowd that one out.
    statuses.sort(key=lambda row: (row[2] != "failing", "blocked" in row[1:]))
    text = render(
        "report.md.jinja",
        commit=revision.commit[:10],
        errors=counted(len(after.errors), "error") if after.errors else "",
        concerns={heading: found for heading, found in concerns.items() if found},
        added=[(after.library.items[id], after.verdicts[id].status) for id in change.added],
        removed=[(before.library.items[i], after.library.names.get(i)) for i in change.removed],
        renamed=sorted(change.renamed.items()),
        changed=sorted(change.changed.items(), key=lambda row: -weights.get(row[0], -1)),
        weights=weights,
        statuses=statuses,
        stale=_gone_stale(change),
        most=MOST_ROWS,
        code=_code,
    )
    return inert(text)


def _gone_stale(change: Comparison) -> list[tuple[str, str, str]]:
    """Reviews that counted before, and those that arrive already stale."""
    found = []
    for id, records in change.after.records.items():
        then = change.before.verdicts[change.earlier[id]].reviews if id in change.earlier else ()
        valid = [s.review for s in then if s.state in ("current", "overruled")]
        for standing in change.after.verdicts[id].reviews:
            if standing.state != "stale":
                continue
            if standing.review in valid or all(s.review != standing.review for s in then):
                found.append((id, named(standing.review), standing.reason))
            # A standing speaks for the last review of its kind; the others are rare.
            others = [r for r in valid if r.kind == standing.review.kind and r != standing.review]
            for review, read in {r.review(): r.read for r in records if others}.items():
                if review in others:
                    reasons = change.after.digests.changes(id, read)
                    found.append((id, named(review), "; ".join(reasons)))
    return found


def _code(text: str) -> str:
    """Only in a code span does GitHub leave a stranger's text alone: no link, mention or HTML."""
    text = one_line(text).replace("`", "ˋ").replace("|", "∣")
    return f"`{text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT] + '…'}`" if text else ""
