"""The scanner: lifts math, links and fact references out of Markdown, and leaves code alone.

It runs before the Markdown parser, which would cut `$|x|$` in a table and make a heading of a
lone `=`. Every search is bounded or remembered, so the cost is linear in the text.
"""

import re

from lemmary.model.diagnostic import Refusal
from lemmary.model.library import Macro
from lemmary.model.text import SLOT, FactReference, Formula, Link, Span, Text
from lemmary.reading import dollars
from lemmary.reading.cursor import LINE_PREFIX, Cursor
from lemmary.reading.equations import (
    ENVIRONMENT,
    Numbering,
    in_katex_dialect,
    refuse_huge_shapes,
    refuse_lost_text,
)
from lemmary.reading.indented import indented_code
from lemmary.reading.lifted import JOIN, Lifted
from lemmary.reading.limits import FORMULA_CHARACTERS, FORMULA_NESTING
from lemmary.reading.macros import Scope
from lemmary.reading.tokens import END_MARKS, FACT_LABEL, TOKEN

NEEDS_WORK = re.compile(
    r"\\(?:begin|g?def|(?:re)?newcommand|providecommand|DeclareMathOperator|ensuremath)"
)
END_MARK = re.compile(END_MARKS)
END_OF_LINE = re.compile(r"\.?$", re.M)
ESCAPED_BRACKET = re.compile(r"\[\[?[^\s\[\]\\=][^\n\[\]\\=]{0,200}+\]|\([^\n()\\=<>^_]{0,200}+\)")
NOT_CODE = re.compile(
    r"\[\[[^\W\d]|\$[^$\n]*+\$|\\[(\[]|\\begin|\A## [A-Z]|\A(?:Step )?\d+\.\d+ .*\]"
)


class Scanner:
    """Reads the texts of one file, which share its macros and equation numbers."""

    def __init__(
        self,
        macros: dict[str, Macro],
        problems: list[Refusal],
        page: bool = False,
        labels: dict[str, str] | None = None,
    ) -> None:
        self.scope = Scope(macros)
        self.numbering = Numbering(problems, labels or {})
        self.problems = problems
        self.page = page
        """An ordinary page keeps its HTML, indents its admonitions, and has no facts."""
        self.has_macros = bool(macros)

    def lift(self, text: str, line: int) -> Lifted:
        self.has_macros = self.has_macros or bool(NEEDS_WORK.search(text))
        scan = _Scan(self, text, line)
        markdown, spans = scan.run()
        if self.scope.growth or "\\label" in text or "ref{" in text:
            spans = self.numbering.resolve(spans)
        return Lifted(markdown, line, spans, tuple(scan.indented))

    def text(self, text: str, line: int) -> Text:
        return self.lift(text, line).cut()

    def formula(self, tex: str, line: int, display: bool) -> Formula:
        try:
            if len(tex) > FORMULA_CHARACTERS:
                limit = f"{FORMULA_CHARACTERS:,} characters"
                raise Refusal("limit", f"The formula is longer than {limit}. Split it.")
            refuse_huge_shapes(tex)
            if self.has_macros:
                refuse_huge_shapes(tex := self.scope.expand(tex))
                if "\\begin" in tex and ENVIRONMENT.search(tex):
                    tex, display = in_katex_dialect(tex), True
        except Refusal as refusal:
            self.problems.append(Refusal(refusal.code, refusal.message, line))
            tex = r"\text{(unreadable formula)}"
        return Formula(tex, line, display)


class _Scan(Cursor):
    """One pass over one text. A handler returns where the pass goes on."""

    def __init__(self, scanner: Scanner, text: str, line: int) -> None:
        super().__init__(text, line)
        self.scanner = scanner
        self.closers: dict[int, int] = {}
        self.paired_until = -1
        self.indented: list[int] = []
        self.doubtful = 0
        """The line of a formula in this paragraph whose closing `$` looked like an opening one."""

    def run(self) -> tuple[str, list[Span]]:
        position = 0
        for start, end in indented_code(self.text, self.scanner.page):
            if (position := self.scan(position, start)) <= start:
                if NOT_CODE.search(self.text[start:end]):
                    self.indented.append(self.reach(start))
                position = self.code(start, end)
        self.scan(position, len(self.text))
        return "".join(self.pieces) + self.text[self.copied :], self.spans

    def scan(self, position: int, stop: int) -> int:
        text, search = self.text, TOKEN.search
        pieces, spans, scanner = self.pieces, self.spans, self.scanner
        expands, line, copied = scanner.has_macros, self.line, self.copied
        while match := search(text, position, stop):
            start, position = match.span()
            if (tex := match["simple"]) is None:
                self.line, self.copied = line, copied
                position = getattr(self, f"on_{match.lastgroup}")(match, start, position)
                line, copied = self.line, self.copied
                continue
            # Nine spans in ten are short inline formulas, so this is `reach` and `put`, unrolled.
            prose, copied = text[copied:start], position
            if "\n" in prose:
                line += prose.count("\n")
            pieces.append(prose)
            plain = len(tex) <= FORMULA_NESTING and not (expands and "\\" in tex)
            formula = Formula(tex, line) if plain else scanner.formula(tex, line, False)
            if formula.tex:
                pieces.append(SLOT)
                spans.append(formula)
        self.line, self.copied = line, copied
        return position

    def complain(self, offset: int, code: str, message: str) -> None:
        self.scanner.problems.append(Refusal(code, message, self.reach(offset)))

    def math(self, start: int, tex: str, end: int, display: bool) -> int:
        if "\n" in tex and (quotes := self.quote_depth(start)):
            tex = re.sub(rf"\n(?: *+>){{1,{quotes}}}", "\n", tex)
        body = "\n".join([row.strip() for row in tex.strip().split("\n")])
        if END_MARK.fullmatch(body) and self.ends_sentence(start, end):
            self.reach(start)
            return self.put(end, "∎")
        if (len(body) - len(body.rstrip("\\"))) % 2:
            body += " "
        line = self.reach(start) + tex.count("\n", 0, len(tex) - len(tex.lstrip()))
        refuse_lost_text(tex.lstrip(), line, self.scanner.problems)
        formula = self.scanner.formula(body, line, display)
        return self.put(end, SLOT, formula) if formula.tex else self.drop(start, end)

    def ends_sentence(self, start: int, end: int) -> bool:
        before = self.line_start(start).rstrip()[-1:]
        return before in ("", ".", "]") and bool(END_OF_LINE.match(self.text, end))

    def unclosed(self, start: int, end: int, opener: str, closer: str) -> int:
        message = f"This `{opener}` is never closed. End it with `{closer}`, before any blank line."
        self.complain(start, "unclosed-math", message)
        return end

    def on_dollar(self, match: re.Match[str], start: int, end: int) -> int:
        text, limit = self.text, self.limit(start)
        if self.paired_until != limit:
            self.paired_until = limit
            self.closers, self.doubtful = dollars.closers(text, start, limit), 0
        closer = self.closers.get(start)
        if closer is None or dollars.is_money(text, start, closer):
            return self.unpaired(start, end)
        if not (tex := text[end:closer]).strip():
            return end
        if dollars.seems_to_open(text, closer):
            if dollars.holds_prose(tex):
                self.mispaired(self.reach(start))
                return end
            self.doubtful = self.doubtful or self.reach(start)
        return self.math(start, tex, closer + 1, False)

    def unpaired(self, start: int, end: int) -> int:
        if self.doubtful and not self.text[end : end + 1].isdigit():
            self.mispaired(self.doubtful)
        elif dollars.touches_tex(self.text, start):
            message = (
                "This `$` has no partner, so what it marks is read as prose. Close the formula, "
                "with no digit right after it, or write `\\$` for a dollar sign."
            )
            self.complain(start, "stray-dollar", message)
        return end

    def mispaired(self, line: int) -> None:
        message = (
            "A `$` here is closed by the `$` that opens the next formula. "
            "Close it, or write `\\$` for a dollar sign."
        )
        self.scanner.problems.append(Refusal("unclosed-math", message, line))
        self.doubtful = 0

    def on_quoted(self, match: re.Match[str], start: int, end: int) -> int:
        """GitHub's other spelling of an inline formula."""
        if end > self.limit(start):
            return self.unclosed(start, start + 2, "$`", "`$")
        return self.math(start, match["quoted"], end, False)

    def on_display(self, match: re.Match[str], start: int, end: int) -> int:
        if (closer := self.find("$$", end)) >= self.limit(start):
            return self.unclosed(start, end, "$$", "$$")
        return self.math(start, self.text[end:closer], closer + 2, True)

    def on_bracket(self, match: re.Match[str], start: int, end: int) -> int:
        ending = "\\]" if match["bracket"] == "[" else "\\)"
        if (closer := self.find(ending, end)) < self.limit(start):
            return self.math(start, self.text[end:closer], closer + 2, ending == "\\]")
        if ESCAPED_BRACKET.match(self.text, start + 1):
            return end + self.text.startswith("[", end)
        return self.unclosed(start, end, match[0], ending)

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
            if TOKEN.search(shown):
                markdown, spans = _Scan(self.scanner, shown, line).run()
                label = Lifted(markdown, line, spans).cut()
            else:
                label = Text(shown, line)
            if label.spans and label.links():
                self.complain(start, "bad-link", "A link's text holds another link. Part them.")
        return self.put(end, SLOT, Link(match["target"].strip(), line, label))

    def on_half_link(self, match: re.Match[str], start: int, end: int) -> int:
        message = "This is no link. Write [[id]] or [[id|text]], with the id plain and unbroken."
        self.complain(start, "bad-link", message)
        return end

    def on_fact(self, match: re.Match[str], start: int, end: int) -> int:
        if self.scanner.page:
            return end
        return self.put(end, SLOT, FactReference(match["fact"], self.reach(start)))

    def on_facts(self, match: re.Match[str], start: int, end: int) -> int:
        if self.scanner.page:
            return end
        line, labels = self.reach(start), re.findall(FACT_LABEL, match["facts"])
        references = [FactReference(label, line) for label in labels]
        return self.put(end, JOIN.join(SLOT * len(labels)), *references)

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
        closer = self.find("-->", start + 2)
        # Only a comment that opens its line may run past its paragraph.
        opens_line = LINE_PREFIX.fullmatch(self.line_start(start))
        if closer >= (len(self.text) if opens_line else self.limit(start)):
            return end
        return closer if self.scanner.page else self.drop(start, closer + 3)

    def on_ticks(self, match: re.Match[str], start: int, end: int) -> int:
        run, text = match[0], self.text
        opens_line = len(run) > 2 and LINE_PREFIX.fullmatch(self.line_start(start))
        if opens_line and (run[0] == "~" or self.find("`", end) >= self.find("\n", end)):
            return self.fence(run, start, end)
        if run[0] == "~" or len(run) > 20:
            return end
        # No run of this length is left before the place remembered under its name.
        if self.found.get(f"no {run}", -1) > start:
            return end
        closer = re.compile(f"(?<!`){run}(?!`)").search(text, end, self.limit(start))
        if not closer:
            self.found[f"no {run}"] = self.limit(start)
            return end
        at, after = closer.span()
        reopens = text[at - 1].isspace() and text[after : after + 1].isalnum()
        if reopens and NOT_CODE.search(text[end:at]):
            message = (
                "This backtick is closed by one that opens something else, so the math or link "
                'between them is read as code. Quote with "…", or write \\`.'
            )
            self.complain(start, "unclosed-code", message)
        return self.code(start, after)

    on_tildes = on_ticks

    def fence(self, run: str, start: int, end: int) -> int:
        closer = re.compile(rf"\n[ \t>]*+{run[0]}{{{len(run)},}}+$", re.M).search(self.text, end)
        if not closer:
            message = f"This block of code is never closed. End it with a line of {run[:9]}."
            self.complain(start, "unclosed-code", message)
            return self.code(start, len(self.text))
        if self.text.startswith("math\n", end):
            # GitHub's other spelling of a displayed formula.
            return self.math(start, self.text[end + 4 : closer.start()] + "\n", closer.end(), True)
        return self.code(start, closer.end())
