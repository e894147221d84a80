"""Texts as HTML: their Markdown, formulas, links and references."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from html import unescape
from typing import Any

from markupsafe import Markup, escape

from lemmary.model.library import Library
from lemmary.model.text import SLOT, FactReference, Formula, Link, Span, Text
from lemmary.reading.tags import NAMED_STEPS, NUMBER
from lemmary.site import markdown
from lemmary.site.addresses import Addresses, item_path, topic_path
from lemmary.site.markers import SCOPE, around, hole
from lemmary.site.media import Media, web_address
from lemmary.site.plain import plain

TAG_WITH_SLOT = re.compile(f"<[^<>{SLOT}]*+{SLOT}[^<>]*+>")
ADDRESSED = re.compile(
    r'<a href="([^"]*)"|<img src="([^"]*)" alt="([^"]*)"[^>]*>'
    r'|<div class="footnote-definition" id="'
)
STEP_MENTION = re.compile(f"({NAMED_STEPS.pattern})")
GUARDED_STEP_MENTION = re.compile(
    rf"<code.*?</code>|<a .*?</a>|<img[^>]*>|{STEP_MENTION.pattern}", re.S
)


@dataclass
class Setting:
    """What the prose of one file may refer to."""

    file: str = ""
    facts: frozenset[str] = frozenset()
    steps: frozenset[str] = frozenset()
    marks: dict[int, Any] = field(default_factory=dict)
    """What the check showed of each formula, by the formula's identity."""


class Prose:
    def __init__(
        self,
        library: Library,
        addresses: Addresses,
        spans: Any,
        drawing: Callable[[str, str], str | None],
    ) -> None:
        """`spans` is the template of that name. `drawing` gives a TikZ block's image, if any."""
        self.library, self.addresses, self.spans, self.drawing = library, addresses, spans, drawing
        self.media = Media(library, addresses)
        self.around_math = around(spans.inline_math(hole("tex")))
        self.title = cache(self._title)
        self.link = cache(self._link)
        self.fact = cache(lambda label: str(spans.fact_reference(label)))
        self.step = cache(lambda number: str(spans.step_reference(number)))

    def blocks(self, texts: list[Text], setting: Setting) -> list[str]:
        html = markdown.to_html([text.markdown for text in texts])
        html = self._finish(html, [span for text in texts for span in text.spans], setting)
        return markdown.split(html)

    def inline(self, text: Text, setting: Setting | None = None) -> Markup:
        html = markdown.inline_html(text.markdown)
        return Markup(self._finish(html, list(text.spans), setting or Setting()))

    def label(self, text: Text) -> Markup:
        """Inline prose that can stand inside a link, because it holds none."""
        html = markdown.inline_html(text.markdown)
        if "<a " in html or "<img" in html:
            html = re.sub(r"</?(?:a|img)\b[^>]*>", "", html)
        parts = html.split(SLOT)
        for index in range(1, len(parts), 2):
            span = text.spans[int(parts[index])]
            parts[index] = self.math(span.tex) if type(span) is Formula else self._words(span)
        return Markup("".join(parts))

    def math(self, tex: str) -> str:
        before, after = self.around_math
        return before + tex.replace("&", "&amp;").replace("<", "&lt;") + after

    def span(self, span: Span, setting: Setting, then: str = "") -> str:
        if type(span) is Formula:
            mark = setting.marks.get(id(span))
            if span.display or span.refers or mark:
                return str(self.spans.formula(span, mark, then))
            return self.math(span.tex)
        if type(span) is Link:
            return self.link(span.target, self.label(span.label) if span.label else None)
        assert type(span) is FactReference
        return self.fact(span.label) if span.label in setting.facts else f"[{span.label}]"

    def _finish(self, html: str, spans: list[Span], setting: Setting) -> str:
        if '="' in html:
            html = TAG_WITH_SLOT.sub(lambda tag: self._in_attribute(tag[0], spans), html)
            html = ADDRESSED.sub(lambda match: self._address(match, setting.file), html)
            html = markdown.FIGURE.sub(self._figure, html)
        if setting.steps and "tep" in html:
            guarded = "<code" in html or '="' in html
            mentions = GUARDED_STEP_MENTION if guarded else STEP_MENTION
            html = mentions.sub(lambda match: self._mention(match, setting), html)
        parts = html.split(SLOT)
        before, after = self.around_math
        marks = setting.marks
        for index in range(1, len(parts), 2):
            span = spans[int(parts[index])]
            if type(span) is Link and not span.label:
                parts[index] = self.link(span.target)
            elif type(span) is not Formula:
                parts[index] = self.span(span, setting)
            elif span.display or span.refers or marks:
                # The full stop of `$$x=1$$.` belongs in the display, and not on a line of its own.
                then = (
                    parts[index + 1][:1] if span.display and r"\end" not in span.tex[-20:] else ""
                )
                then = then if then in (".", ",", ";") else ""
                parts[index + 1] = parts[index + 1][len(then) :]
                parts[index] = self.span(span, setting, then)
            else:
                parts[index] = before + span.tex.replace("&", "&amp;").replace("<", "&lt;") + after
        return "".join(parts)

    def _title(self, id: str) -> Markup:
        return self.label(self.library.items[id].title)

    def _link(self, name: str, label: Markup | None = None) -> Markup:
        library, href = self.library, self.addresses.href
        if id := library.names.get(name):
            item = library.items[id]
            link: Markup = self.spans.item_link(item, href(item_path(id)), label or self.title(id))
        elif id := library.topic_names.get(name):
            title = label or self.label(library.topics[id].title)
            link = self.spans.topic_link(href(topic_path(id)), title)
        else:
            link = self.spans.dangling_link(label or name)
        return link

    def _words(self, span: Span) -> str:
        return str(escape(plain(Text(SLOT, span.line, (span,)), self.library)))

    def _in_attribute(self, tag: str, spans: list[Span]) -> str:
        return markdown.NUMBERED.sub(lambda slot: self._words(spans[int(slot[1])]), tag)

    def _address(self, match: re.Match[str], file: str) -> str:
        link, image, alt = match.groups()
        if link is not None:
            return str(self.spans.link_opening(self.media.link(unescape(link), file)))
        if image is not None:
            source = self.media.image(address := unescape(image), file)
            return str(self.spans.image(source, web_address(address), unescape(alt)))
        return match[0] + SCOPE

    def _figure(self, match: re.Match[str]) -> str:
        source = unescape(match[2])
        return str(self.spans.figure(self.drawing(match[1], source), source))

    def _mention(self, match: re.Match[str], setting: Setting) -> str:
        parts = NUMBER.split(match[0]) if match[1] else [match[0]]
        parts[1::2] = [self.step(n) if n in setting.steps else n for n in parts[1::2]]
        return "".join(parts)
