"""CommonMark to HTML, with raw HTML as text and each span left as a numbered slot."""

import re
from html import unescape

import pyromark
from pyromark import Options

from lemmary.model.text import SLOT

LESS_THAN = "\ufdd3"
BREAK = "\ufdd4"
PARSER = pyromark.Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_GFM
)
NOT_AN_AUTOLINK = re.compile(r"<(?!https?://[^\s<>]*+>)")
FIGURE = re.compile(r'<pre><code class="language-(tikz|tikzcd)">(.*?)</code></pre>', re.S)
MARKUP = re.compile(r"[*_`\\&~\[<>\n]|^ | $")
NUMBERED = re.compile(f"{SLOT}([0-9]+){SLOT}")


def numbered(markdown: str) -> str:
    """A parser may move or drop a slot, so each carries its number."""
    if not (count := markdown.count(SLOT)):
        return markdown
    return markdown.replace("%", "%%").replace(SLOT, f"{SLOT}%d{SLOT}") % tuple(range(count))


def to_html(pieces: list[str]) -> str:
    """The pieces of one file as one document, so that they share footnotes; `split` parts them."""
    markdown = numbered(f"\n\n{BREAK}\n\n".join(pieces))
    if "<" not in markdown:
        return PARSER.html(markdown)
    # The parser never sees a `<`, so it cannot take anything for HTML, in code or out of it.
    return PARSER.html(NOT_AN_AUTOLINK.sub(LESS_THAN, markdown)).replace(LESS_THAN, "&lt;")


def split(html: str) -> list[str]:
    return html.replace(f"<p>{BREAK}</p>\n", BREAK).split(BREAK)


def figures(html: str) -> list[tuple[str, str]]:
    """The language and source of each TikZ block."""
    return [(language, unescape(source)) for language, source in FIGURE.findall(html)]


def inline_html(markdown: str) -> str:
    """A title or a label: one line with no block around it, even if it opens with `1.` or `#`."""
    if not MARKUP.search(markdown):
        return numbered(markdown)
    html = to_html([BREAK + markdown.replace("\n", " ")])
    return html.removeprefix(f"<p>{BREAK}").removesuffix("</p>\n")
