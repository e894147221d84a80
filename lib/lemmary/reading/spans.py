"""The scanner: lifts math, links and fact references out of Markdown, and leaves code alone.

It runs before the Markdown parser, which would cut `$|x|$` in a table and make a heading of a
lone `=`. Every search is bounded or remembered, so the cost is linear in the text.
"""

import re

import pyromark

from lemmary.model.diagnostic import Refusal
from lemmary.model.library import Macro
from lemmary.model.text import SLOT, FactReference, Formula, Link, Span, Text
from lemmary.reading import dollars
from lemmary.reading.equations import (
    ENVIRONMENT,
    ENVIRONMENTS,
    Numbering,
    in_katex_dialect,
    refuse_deep_nesting,
)
from lemmary.reading.lifted import CODE_BREAK, HIDDEN_BREAK, Lifted
from lemmary.reading.limits import FORMULA_CHARACTERS, FORMULA_NESTING
from lemmary.reading.macros import Scope

FACT_LABEL = r"[FALC][0-9]{1,4}"
# Each alternative opens with a literal, which lets the engine skip over plain prose.
TOKEN = re.compile(
    rf"""
      \$(?P<simple>(?:[^$\\\n]++|\\.){{1,200}}+)\$(?![0-9])
    | \$(?P<display>\$)
    | \$(?P<dollar>)
    | \[\[\s*+(?P<target>[^\[\]|$\\\n]{{1,300}}+)\s*+
      (?:\\?\|(?P<label>(?:\$[^$]{{1,500}}+\$|[^\[\]]|\[(?!\[)|\](?!\])){{0,500}}+))?\]\](?P<link>)
    | \[(?P<fact>{FACT_LABEL})\]
    | \]\([^\s()\[]*+\)(?P<address>)
    | \\(?P<bracket>[(\[])
    | \\begin\{{(?P<environment>(?:{ENVIRONMENTS})\*?)\}}
    | \\(?P<reference>(?:eq)?ref\{{[^{{}}\n]{{1,200}}\}})
    | \\(?P<escape>[\\$`])
    | `(?P<ticks>`*+)
    | ~(?P<tildes>~~++)
    | <(?P<comment>!--)
    | <(?P<raw>script|style|pre|code)\b
    | <(?P<autolink>https?://[^\s<>]*+>)
    """,
    re.X,
)
PARAGRAPH_END = re.compile(r"\n(?:[ >]*+\n|\#{1,6} | *+```)")
FENCE_PREFIX = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d+[.)]) +)?")
INDENTED = re.compile(r"(?:\A|\n\n)(?: {4}|\t)")
NEEDS_WORK = re.compile(r"\\(?:begin|g?def|(?:re)?newcommand|providecommand|DeclareMathOperator)")
QED = frozenset({r"\qed", r"\square", r"\blacksquare", r"\Box"})


class Scanner:
    """Reads the texts of one file, which share its macros and equation numbers."""

    def __init__(self, macros: dict[str, Macro], problems: list[Refusal], page: bool = False):
        self.scope = Scope(macros)
        self.numbering = Numbering(problems)
        self.problems = problems
        self.page = page
        """An ordinary page keeps its HTML, indents its admonitions, and has no facts."""
        self.has_macros = bool(macros)

    def lift(self, text: str, line: int) -> Lifted:
        self.has_macros = self.has_macros or bool(NEEDS_WORK.search(text))
        markdown, spans = _Scan(self, text, line).run()
        if self.has_macros or "\\label" in text or "ref{" in text:
            spans = self.numbering.resolve(spans)
        return Lifted(markdown, line, spans)

    def text(self, text: str, line: int) -> Text:
        return self.lift(text, line).cut()

    def formula(self, tex: str, line: int, display: bool) -> Formula:
        try:
            if len(tex) > FORMULA_CHARACTERS:
                limit = f"{FORMULA_CHARACTERS:,} characters"
                raise Refusal("limit", f"The formula is longer than {limit}. Split it.")
            if self.has_macros:
                tex = in_katex_dialect(self.scope.expand(tex))
                display = display or bool(ENVIRONMENT.search(tex))
            if len(tex) > FORMULA_NESTING and tex.count("{") + tex.count("\\") > FORMULA_NESTING:
                refuse_deep_nesting(tex)
        except Refusal as refusal:
            self.problems.append(Refusal(refusal.code, refusal.message, line))
            tex = r"\text{(unreadable formula)}"
        return Formula(tex, line, display)


class _Scan:
    """One pass over one text. A handler returns where the pass goes on."""

    def __init__(self, scanner: Scanner, text: str, line: int) -> None:
        self.scanner, self.text, self.line = scanner, text, line
        self.pieces: list[str] = []
        self.spans: list[Span] = []
        self.copied = 0
        self.paragraph_end = -1
        self.closers: dict[int, int] | None = None
        self.found: dict[str, int] = {}

    def run(self) -> tuple[str, list[Span]]:
        text, search, position = self.text, TOKEN.search, 0
        pieces, spans, scanner = self.pieces, self.spans, self.scanner
        code = [] if scanner.page else _indented_code(text)
        while match := search(text, position):
            start, position = match.span()
            while code and code[-1][1] <= start:
                code.pop()
            if code and code[-1][0] <= start:
                position = code[-1][1]
            elif (tex := match["simple"]) is None:
                position = getattr(self, f"on_{match.lastgroup}")(match, start, position)
            elif tex[-1] == " " or tex.count("{") != tex.count("}") or tex in QED:
                position = self.on_dollar(match, start, start + 1)
            else:
                # Nine spans in ten are short inline formulas, so this is `put`, unrolled.
                pieces += (prose := text[self.copied : start], SLOT)
                self.line += prose.count("\n")
                self.copied = position
                if scanner.has_macros or len(tex) > FORMULA_NESTING:
                    spans.append(scanner.formula(tex.lstrip(), self.line, False))
                else:
                    spans.append(Formula(tex.lstrip(), self.line))
        return "".join(pieces) + text[self.copied :], spans

    def reach(self, offset: int) -> int:
        """Copy the prose up to `offset`, and return the line there."""
        self.pieces.append(prose := self.text[self.copied : offset])
        self.line += prose.count("\n")
        self.copied = offset
        return self.line

    def put(self, end: int, replacement: str, span: Span | None = None) -> int:
        """Replace the text from the place last reached up to `end`."""
        breaks = self.text.count("\n", self.copied, end)
        self.pieces.append(replacement + HIDDEN_BREAK * (breaks - replacement.count(CODE_BREAK)))
        self.line += breaks
        self.copied = end
        if span:
            self.spans.append(span)
        return end

    def limit(self, offset: int) -> int:
        """Where the paragraph around `offset` ends."""
        if offset > self.paragraph_end:
            end = PARAGRAPH_END.search(self.text, offset)
            self.paragraph_end = end.start() if end else len(self.text)
            self.closers = None
        return self.paragraph_end

    def find(self, closer: str, offset: int) -> int:
        """The next `closer`, or the length of the text."""
        if self.found.get(closer, -1) < offset:
            at = self.text.find(closer, offset)
            self.found[closer] = len(self.text) if at < 0 else at
        return self.found[closer]

    def line_start(self, offset: int) -> str:
        before = self.text[max(0, offset - 200) : offset]
        return before[before.rfind("\n") + 1 :]

    def math(self, start: int, tex: str, end: int, display: bool) -> int:
        line = self.reach(start)
        if "\n" in tex and (quotes := self.quote_depth(start)):
            tex = re.sub(rf"\n(?: *+>){{1,{quotes}}}", "\n", tex)
        body = tex.lstrip()
        line += tex.count("\n", 0, len(tex) - len(body))
        body = "\n".join([row.strip() for row in body.rstrip().split("\n")])
        if (len(body) - len(body.rstrip("\\"))) % 2:
            body += " "
        formula = self.scanner.formula(body, line, display)
        return self.put(end, SLOT, formula) if formula.tex else self.put(end, "")

    def quote_depth(self, offset: int) -> int:
        prefix = FENCE_PREFIX.match(self.text, self.text.rfind("\n", 0, offset) + 1)
        return min(prefix[0].count(">"), 100) if prefix else 0

    def unclosed(self, start: int, end: int, opener: str, closer: str) -> int:
        message = f"This `{opener}` is never closed. End it with `{closer}`, before any blank line."
        self.scanner.problems.append(Refusal("unclosed-math", message, self.reach(start)))
        return end

    def on_dollar(self, match: re.Match[str], start: int, end: int) -> int:
        limit = self.limit(start)
        if self.closers is None:
            self.closers = dollars.closers(self.text, start, limit)
        closer = self.closers.get(start)
        if closer is None or dollars.is_money(self.text, start, closer):
            return end
        tex = self.text[end:closer]
        if not tex.strip():
            return end
        last = self.text[closer + 1 : closer + 2] in ("", "\n")
        if tex in QED and last and self.line_start(start).rstrip()[-1:] in ("", ".", "]"):
            self.reach(start)
            return self.put(closer + 1, "∎")
        return self.math(start, tex, closer + 1, False)

    def on_display(self, match: re.Match[str], start: int, end: int) -> int:
        if (closer := self.find("$$", end)) >= self.limit(start):
            return self.unclosed(start, end, "$$", "$$")
        return self.math(start, self.text[end:closer], closer + 2, True)

    def on_bracket(self, match: re.Match[str], start: int, end: int) -> int:
        display = match["bracket"] == "["
        if (closer := self.find("\\]" if display else "\\)", end)) >= self.limit(start):
            return end
        return self.math(start, self.text[end:closer], closer + 2, display)

    def on_environment(self, match: re.Match[str], start: int, end: int) -> int:
        ending = rf"\end{{{match['environment']}}}"
        if (closer := self.find(ending, end)) >= self.limit(start):
            return self.unclosed(start, end, match[0], ending)
        end = closer + len(ending)
        return self.math(start, self.text[start:end], end, True)

    def on_reference(self, match: re.Match[str], start: int, end: int) -> int:
        return self.math(start, match[0], end, False)

    def on_link(self, match: re.Match[str], start: int, end: int) -> int:
        line, label = self.reach(start), None
        if shown := (match["label"] or "").strip():
            markdown, spans = _Scan(self.scanner, shown, line).run()
            label = Lifted(markdown, line, spans).cut()
        return self.put(end, SLOT, Link(match["target"].strip(), line, label))

    def on_fact(self, match: re.Match[str], start: int, end: int) -> int:
        if self.scanner.page:
            return end
        return self.put(end, SLOT, FactReference(match["fact"], self.reach(start)))

    def on_escape(self, match: re.Match[str], start: int, end: int) -> int:
        if self.scanner.page and match["escape"] == "$":
            # Python-Markdown would keep the backslash.
            self.reach(start)
            return self.put(end, "$")
        return end

    def on_address(self, match: re.Match[str], start: int, end: int) -> int:
        return end

    on_autolink = on_address

    def on_raw(self, match: re.Match[str], start: int, end: int) -> int:
        closer = self.find(f"</{match['raw']}>", end)
        return closer if self.scanner.page and closer < len(self.text) else end

    def on_comment(self, match: re.Match[str], start: int, end: int) -> int:
        if (closer := self.find("-->", end)) == len(self.text):
            return end
        if self.scanner.page:
            return closer
        self.reach(start)
        return self.put(closer + 3, "")

    def on_ticks(self, match: re.Match[str], start: int, end: int) -> int:
        run = match[0]
        opens_line = len(run) > 2 and FENCE_PREFIX.fullmatch(self.line_start(start))
        if opens_line and (run[0] == "~" or self.find("`", end) >= self.find("\n", end)):
            return self.fence(run, start, end)
        if run[0] == "~" or len(run) > 20:
            return end
        closer = re.compile(f"(?<!`){run}(?!`)").search(self.text, end, self.limit(start))
        return closer.end() if closer else end

    on_tildes = on_ticks

    def fence(self, run: str, start: int, end: int) -> int:
        closer = re.compile(rf"\n[ \t>]*+{run[0]}{{{len(run)},}}+$", re.M).search(self.text, end)
        line = self.reach(start)
        if not closer:
            message = f"This block of code is never closed. End it with a line of {run[:9]}."
            self.scanner.problems.append(Refusal("unclosed-code", message, line))
        end = closer.end() if closer else len(self.text)
        return self.put(end, self.text[start:end].replace("\n", CODE_BREAK))


def _indented_code(text: str) -> list[tuple[int, int]]:
    """The indented blocks of code, last first. Only the Markdown parser can tell them from lists."""
    if not INDENTED.search(text):
        return []
    # In ASCII, the parser's byte offsets are our character offsets.
    events = pyromark.events_with_range(text.encode("ascii", "replace").decode())
    indented = {"Start": {"CodeBlock": "Indented"}}
    return [(at["start"], at["end"]) for event, at in events if event == indented][::-1]
