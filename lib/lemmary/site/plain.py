"""Text with no markup, for a browser's tab, a description and the search index."""

import re
from functools import cache
from html.entities import html5

from lemmary.model.library import Library
from lemmary.model.text import SLOT, FactReference, Formula, Link, Span, Text

# HTML names most symbols as TeX does. These differ, or are better left unsaid.
SYMBOLS = {
    **dict.fromkeys(("left", "right", "big", "Big", "bigl", "bigr", "limits", "!"), ""),
    **dict.fromkeys(("displaystyle", "textstyle", "bar", "hat", "tilde", "dot", "vec"), ""),
    **dict.fromkeys(("mathrm", "mathbf", "mathcal", "mathfrak", "mathscr", "mathsf"), ""),
    **dict.fromkeys(("text", "operatorname", "boldsymbol", "overline", "widetilde", "widehat"), ""),
    **dict.fromkeys((",", ";", ":", " ", "\\", "quad", "qquad"), " "),
    **dict.fromkeys(("dots", "ldots"), "…"),
    **dict.fromkeys(("lvert", "rvert", "mid"), "|"),
    **dict.fromkeys(("lVert", "rVert", "|"), "‖"),
    **{name: name for name in ("sup", "inf", "deg", "Pr", "Re", "Im", "{", "}", "_", "#", "%")},
    "cdot": "·",
    "cdots": "⋯",
    "circ": "∘",
    "exists": "∃",
    "infty": "∞",
    "neq": "≠",
    "mapsto": "↦",
    "partial": "∂",
    "pmod": " mod ",
    "sqrt": "√",
    "to": "→",
    "varepsilon": "ε",
}
SUPERSCRIPTS = str.maketrans("0123456789+-n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
GROUP = r"\s*+(?:\{((?:[^{}]|\{[^{}]*+\})*+)\}|(\w))"
TOKEN = re.compile(
    rf"\\[dt]?frac{GROUP}{GROUP}|\\mathbb\s*+\{{?(?P<board>[A-Z])"
    r"|\^(?P<up>[0-9n](?![a-z])|\{[0-9n+-]++\})|_(?P<down>[0-9]|\{[0-9]++\})"
    r"|(?P<script>[\^_])\{(?P<long>[^{}]{2,}+)\}|\\(?:begin|end|tag)\{\w+\*?\}"
    r"|\\(?P<name>[a-zA-Z]++|.)|[{}&]",
    re.S,
)
EMPHASIS = re.compile(r"\*(?:\*|(?=\S)|(?<=\S\*))|`|\\(?=[^\w\s\ufdd0])")


def plain(text: Text, library: Library | None = None) -> str:
    """Without a library, a link that has no text of its own is left out."""
    markdown = EMPHASIS.sub("", text.markdown)
    if not text.spans:
        return " ".join(markdown.split())
    parts = [""] * (2 * len(text.spans) + 1)
    parts[::2] = markdown.split(SLOT)
    parts[1::2] = [
        plain_tex(span.tex) if type(span) is Formula else _words(span, library)
        for span in text.spans
    ]
    return " ".join("".join(parts).split())


def _words(span: Span, library: Library | None) -> str:
    if isinstance(span, FactReference):
        return f"[{span.label}]"
    assert isinstance(span, Link)
    if span.label or not library:
        return plain(span.label) if span.label else "…"
    item = library.items.get(library.names.get(span.target, ""))
    return plain(item.title) if item else span.target


@cache
def plain_tex(tex: str) -> str:
    return TOKEN.sub(_token, tex)


def _token(match: re.Match[str]) -> str:
    if name := match["name"]:
        return SYMBOLS[name] if name in SYMBOLS else html5.get(f"{name};", name)
    if match["board"]:
        return html5[f"{match['board']}opf;"]
    if match["up"]:
        return match["up"].strip("{}").translate(SUPERSCRIPTS)
    if match["down"]:
        return match["down"].strip("{}").translate(SUBSCRIPTS)
    if match["script"]:
        return match["script"] + _bracketed(match["long"])
    if "frac" in match[0]:
        return f"{_bracketed(match[1] or match[2] or '')}/{_bracketed(match[3] or match[4] or '')}"
    return ""


def _bracketed(tex: str) -> str:
    text = plain_tex(tex).strip()
    return text if len(text) == 1 or text.isdigit() else f"({text})"
