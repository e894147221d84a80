"""Figures and tables for the check section of an item's page."""

from collections.abc import Iterable
from io import StringIO
from itertools import islice
from typing import TYPE_CHECKING

from lemmary.checks.api.errors import misuse
from lemmary.checks.api.ledger import current
from lemmary.checks.api.values import is_a, show
from lemmary.model.evidence import Figure, Table

if TYPE_CHECKING:
    import matplotlib.figure

MOST_ATTACHMENTS = 8
MOST_ROWS = 50
MOST_COLUMNS = 12
LONGEST_TEXT = 500
LARGEST_SVG = 500_000


def figure(caption: str, fig: "matplotlib.figure.Figure") -> None:
    """Attach a matplotlib figure."""
    if not is_a(fig, "matplotlib.figure", "Figure"):
        raise misuse(f"`figure` takes a caption and a matplotlib Figure, and got {show(fig)}.")
    from matplotlib import rc_context

    drawing = StringIO()
    # A fixed salt and no date make the same figure give the same bytes.
    with rc_context({"svg.hashsalt": "lemmary"}):
        unsigned = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        fig.savefig(drawing, format="svg", metadata=unsigned, bbox_inches="tight")
    svg = drawing.getvalue()
    if len(svg.encode()) > LARGEST_SVG:
        raise misuse(f"The figure is larger than {LARGEST_SVG // 1000} kB. Draw fewer points.")
    _attach("figure", Figure(_caption(caption), svg))


def table(caption: str, header: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
    """Attach a small table of text."""
    head = _cells(header)
    body = tuple(map(_cells, islice(rows, MOST_ROWS + 1)))
    if not 0 < len(body) <= MOST_ROWS or not 0 < len(head) <= MOST_COLUMNS:
        raise misuse(f"A table has 1 to {MOST_ROWS} rows and 1 to {MOST_COLUMNS} columns.")
    for number, row in enumerate(body, 1):
        if len(row) != len(head):
            raise misuse(f"Row {number} has {len(row)} cells, but the header has {len(head)}.")
    _attach("table", Table(_caption(caption), head, body))


def _attach(caller: str, attachment: Figure | Table) -> None:
    attachments = current().check(caller).attachments
    if len(attachments) == MOST_ATTACHMENTS:
        raise misuse(f"A check attaches at most {MOST_ATTACHMENTS} figures and tables.")
    attachments.append(attachment)


def _cells(row: Iterable[object]) -> tuple[str, ...]:
    cells = islice(row, MOST_COLUMNS + 1)
    return tuple(_text(f"{cell:.6g}" if isinstance(cell, float) else str(cell)) for cell in cells)


def _caption(caption: str) -> str:
    if not isinstance(caption, str) or not caption.strip():
        raise misuse("A figure or table needs a caption, as its first argument.")
    return _text(caption)


def _text(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise misuse(f"A caption or cell has at most {LONGEST_TEXT} characters.")
    return text
