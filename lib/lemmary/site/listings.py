"""The source of each check, highlighted."""

import pygments

from lemmary import cache
from lemmary.model.diagnostic import Refusal
from lemmary.model.library import Library
from lemmary.reading.files import read_text


def source(library: Library, id: str) -> str:
    try:
        return read_text(library.root / library.checks[id])
    except Refusal:
        return ""


def listing(library: Library, id: str) -> str:
    """HTML for the inside of a `<code>`. Pygments takes longer than the rest of the page."""
    code = source(library, id)
    name = f"listings/{cache.digest(code, pygments.__version__)}"
    if (html := cache.load(name, str)) is None:
        from pygments.formatters.html import HtmlFormatter
        from pygments.lexers.python import PythonLexer

        html = pygments.highlight(code, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
        cache.store(name, html)
    return html
