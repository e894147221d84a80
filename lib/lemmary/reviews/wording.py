"""Hashes of what one item says, whatever its layout and whatever ids its links use.

Review files store these hashes. A change to what goes into one stales every review ever recorded,
so it needs a new `records.VERSION`.
"""

import hashlib
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from urllib.parse import unquote

import msgspec
import pyromark
from msgspec import Struct
from pyromark import Options

from lemmary.model.item import Item, Section, Tag
from lemmary.model.text import Formula, Link, Span, Text

_PARSER = pyromark.Markdown(options=Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES)
_MARK = re.compile(r"\[\^[^\[\]]*+\]")
_FOOTNOTE = re.compile(f"({_MARK.pattern}):")
_CODE_BLOCK = re.compile(r"(<pre>.*?</pre>)", re.DOTALL)
_IMAGE = re.compile(r'<img src="([^":]*)"')
# A rename moves files, so the path of one is no part of the wording.
_PATH = re.compile(r'(<img src|<a href)="[^":]*"')
_TEX_COMMENT = re.compile(r"(\\.)|%.*")
# A space counts between two letters or digits (`\in x`, `\text{a b}`) and after a backslash.
_TEX_SPACE = re.compile(r"(\\.)|(?<!\w) | (?!\w)")


class Wording(Struct, frozen=True, array_like=True, gc=False):
    title: str
    statement: str
    facts: str
    proof: str
    statement_links: tuple[str, ...]
    """The hashes leave out where links lead. These are the targets, in order."""
    other_links: tuple[str, ...]
    statement_images: tuple[str, ...]
    """Likewise the paths of its images."""
    other_images: tuple[str, ...]


def seal(*parts: object) -> str:
    """A hash that is the same in every version of Lemmary, unlike those of the cache."""
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:32]


def wording(item: Item) -> Wording:
    statement = [text for section in item.statement for text in (section.heading, section.body)]
    facts = [item.given, *(fact.text for fact in item.facts)]
    proof = [item.proof.prose, *(step.text for step in item.steps)] if item.proof else []
    steps = [(step.number, [_tag(tag) for tag in step.tags]) for step in item.steps]
    notes, proof = footnotes(item, statement), proof + footnotes(item, facts + proof)
    return Wording(
        title=seal(_plain(item.title)),
        statement=seal([*map(section_wording, item.statement), *map(_plain, notes)]),
        facts=seal([fact.label for fact in item.facts], [_plain(text) for text in facts]),
        proof=seal(steps, [_plain(text) for text in proof]),
        statement_links=_targets(statement + notes),
        other_links=_targets([item.title, *facts, *proof]),
        statement_images=_images(statement + notes),
        other_images=_images([*facts, *proof]),
    )


def _tag(tag: Tag) -> object:
    return _plain(tag.typeset) if tag.typeset else " ".join(tag.text.lower().split())


def footnotes(item: Item, texts: Sequence[Text | None]) -> list[Text]:
    """The item's other texts that hold a footnote of these, which may well state a hypothesis."""
    marks = {
        m.lower() for t in texts if t and "[^" in t.markdown for m in _MARK.findall(t.markdown)
    }
    if not marks:
        return []
    own = set(map(id, texts))
    return [
        text
        for text in item.texts()
        if id(text) not in own and not marks.isdisjoint(_FOOTNOTE.findall(text.markdown.lower()))
    ]


def _targets(texts: Iterable[Text | None]) -> tuple[str, ...]:
    return tuple(link.target for text in texts if text for link in text.links())


def _images(texts: Iterable[Text | None]) -> tuple[str, ...]:
    pages = [_PARSER.html(text.markdown) for text in texts if text and "![" in text.markdown]
    return tuple(unquote(path) for page in pages for path in _IMAGE.findall(page))


def section_wording(section: Section) -> object:
    heading = section.heading
    if heading:
        heading = Text(heading.markdown.lower(), heading.line, heading.spans)
    return _plain(heading), _plain(section.body)


def _plain(text: Text | None) -> object:
    """Only a Markdown parser can tell a line break that wraps from one that nests a list."""
    if text is None:
        return None
    pieces = _CODE_BLOCK.split(_PATH.sub(r"\1", _PARSER.html(text.markdown)))
    pieces[::2] = [" ".join(prose.replace("<br />", " ").split()) for prose in pieces[::2]]
    return pieces, [_span(span) for span in text.spans]


def _span(span: Span) -> object:
    if isinstance(span, Formula):
        return _tex(span.tex)
    if isinstance(span, Link):
        return "link", _plain(span.label)
    return "fact", span.label


@lru_cache(maxsize=2**16)
def _tex(tex: str) -> str:
    if "%" in tex:
        tex = _TEX_COMMENT.sub(r"\1", tex)
    tex = " ".join(tex.split())
    return "".join(filter(None, _TEX_SPACE.split(tex))) if " " in tex else tex
