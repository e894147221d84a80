"""Math, macros and `[[links]]` on ordinary pages, whose Markdown another parser renders."""

import re

from markupsafe import Markup, escape

from lemmary.model.text import SLOT, Span, Text
from lemmary.reading.files import UNPRINTABLE
from lemmary.reading.topics import read_page
from lemmary.site import markdown
from lemmary.site.kit import Kit
from lemmary.site.markers import placed
from lemmary.site.overviews import with_panels
from lemmary.site.prose import Setting

VERBATIM = re.compile(r"<code\b.*?</code>|<[^<>]*>", re.S)


class OrdinaryPage:
    def __init__(self, kit: Kit, source: str) -> None:
        self.kit = kit
        text = read_page(UNPRINTABLE.sub(" ", source), kit.library.macros, [])
        self.spans = text.spans
        self.markdown = markdown.numbered(text.markdown)
        """To be given to the parser."""

    def finish(self, html: str) -> str:
        """The parser's HTML, with the spans put back."""

        def typed(slot: re.Match[str]) -> str:
            return str(escape(Text(SLOT, 1, (self._span(slot),)).source()))

        def rendered(slot: re.Match[str]) -> str:
            return str(self.kit.prose.span(self._span(slot), Setting()))

        html = VERBATIM.sub(lambda match: markdown.NUMBERED.sub(typed, match[0]), html)
        return str(placed(with_panels(self.kit, markdown.NUMBERED.sub(rendered, html))))

    def label(self, html: str) -> Markup:
        """A heading of the page, for use inside a link."""

        def shown(slot: re.Match[str]) -> str:
            return str(self.kit.prose.label(Text(SLOT, 1, (self._span(slot),))))

        return Markup(markdown.NUMBERED.sub(shown, html))

    def plain(self, html: str) -> str:
        def shown(slot: re.Match[str]) -> str:
            return self.kit.plain(Text(SLOT, 1, (self._span(slot),)))

        return markdown.NUMBERED.sub(shown, Markup(html).striptags())

    def _span(self, slot: re.Match[str]) -> Span:
        return self.spans[int(slot[1])]
