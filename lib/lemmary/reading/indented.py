"""Indented blocks of code. Only a Markdown parser can tell them from the inside of a list."""

import re

import pyromark

INDENTED = re.compile(r"\n\n(?: {4}| {0,3}\t)")
MARGIN_LINE = re.compile(r"^\S.*", re.M)
# Python-Markdown's admonitions, folds, tabs and definitions indent their prose.
CONTAINERS = ("!!!", "???", "===", ":")
CODE = {"Start": {"CodeBlock": "Indented"}}


def indented_code(text: str, page: bool) -> list[tuple[int, int]]:
    """Where each block starts and ends."""
    if not INDENTED.search("\n\n" + text.lstrip("\n")):
        return []
    # In ASCII, the parser's byte offsets are our character offsets.
    plain = text.encode("ascii", "replace").replace(b"?", b"x").decode()
    events = pyromark.events_with_range(plain, options=pyromark.Options.ENABLE_FOOTNOTES)
    blocks, above, seen = [], "", 0
    for event, at in events:
        if event == CODE:
            start, end = at["start"], at["end"]
            above, seen = [above, *MARGIN_LINE.findall(text, seen, start)][-1], start
            if not (page and above.startswith(CONTAINERS)):
                blocks.append((start, start + len(text[start:end].rstrip())))
    return blocks
