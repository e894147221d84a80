"""LaTeX that KaTeX lacks: `multline`, `eqnarray`, and equation numbers with their references."""

import re
from itertools import accumulate

from msgspec.structs import replace

from lemmary.model.diagnostic import Refusal
from lemmary.model.text import Formula, Span
from lemmary.reading.limits import FORMULA_NESTING

ENVIRONMENTS = r"align|alignat|flalign|gather|multline|eqnarray|equation|displaymath"
ENVIRONMENT = re.compile(rf"\\(begin|end)\{{({ENVIRONMENTS})\*?\}}")
STAND_INS = {
    "multline": "gather",
    "eqnarray": "align",
    "flalign": "align",
    "displaymath": "equation",
}
MIDDLE_COLUMN = re.compile(r"(?<!\\)&(\s*+(?:\\[a-zA-Z]++|[^&\\]){0,3}\s*+)&")
LABEL = re.compile(r"\\label\s*+\{([^{}]*+)\}")
REFERENCE = re.compile(r"\\(eq)?ref\s*+\{([^{}]*+)\}")
TAG = re.compile(r"\\tag\*?\s*+\{([^{}]*+)\}")
# `k[[t]]` and `[[a-b]]` are mathematics; a word in double brackets, set apart, is an id.
LINK = re.compile(r"\[\[(?<![\w})\]]\[\[)([^\W\d_]{2}[\w.-]++)(?:\]\]|\\?\|)")
# KaTeX builds every column that is asked for, used or not.
MANY_COLUMNS = re.compile(r"\{align(?:ed)?at\*?\}\s*+\{(?!\s*+[0-9]{1,2}\s*+\})")
ESCAPE = re.compile(r"\\.")
NESTING = re.compile(r"\\left\b|\\right\b|\\begin\b|\\end\b|\\.|[{}]")
DEPTH = {"{": 1, "}": -1, r"\left": 1, r"\right": -1, r"\begin": 1, r"\end": -1}


def refuse_lost_text(tex: str, line: int, problems: list[Refusal]) -> None:
    """What a formula would swallow without a word: a link, or all that follows a percent sign."""
    if "[[" in tex and (link := LINK.search(tex)):
        message = (
            f"[[{link[1]}]] stands inside a formula, where it is no link. Look for an unclosed "
            "`$`, move the link out, or write \\llbracket and \\rrbracket if it is mathematics."
        )
        problems.append(Refusal("bad-link", message, line + tex.count("\n", 0, link.start())))
    if "%" in tex and "%" in ESCAPE.sub("", tex.rpartition("\n")[2]):
        message = "In a formula, `%` starts a comment and hides the rest. Write `\\%`."
        problems.append(Refusal("bad-formula", message, line + tex.count("\n")))


def refuse_huge_shapes(tex: str) -> None:
    if "at" in tex and "\\begin" in tex and MANY_COLUMNS.search(tex):
        message = "`alignat` needs its number of columns, which is at most 99."
        raise Refusal("limit", message)
    if len(tex) <= FORMULA_NESTING or tex.count("{") + tex.count("\\left") <= FORMULA_NESTING:
        return
    depths = accumulate(DEPTH.get(token, 0) for token in NESTING.findall(tex))
    if max(depths, default=0) > FORMULA_NESTING:
        raise Refusal("limit", f"The formula nests deeper than {FORMULA_NESTING} levels.")


def in_katex_dialect(tex: str) -> str:
    """Environments lose their automatic numbers, which KaTeX would count across a whole page."""
    if r"\begin{eqnarray" in tex:
        tex = MIDDLE_COLUMN.sub(r"&\1 ", tex)
    return ENVIRONMENT.sub(lambda m: rf"\{m[1]}{{{STAND_INS.get(m[2], m[2])}*}}", tex)


class Numbering:
    """The equation numbers of one file. Only a labelled equation gets one."""

    def __init__(self, problems: list[Refusal], foreseen: dict[str, str]) -> None:
        self.numbers: dict[str, str] = {}
        self.foreseen = foreseen
        """The numbers that an earlier pass over the same file gave."""
        self.missed = False
        self.problems = problems

    def resolve(self, spans: list[Span]) -> list[Span]:
        labelled = [self._label(s) if isinstance(s, Formula) else s for s in spans]
        return [self._refer(s) if isinstance(s, Formula) else s for s in labelled]

    def _label(self, formula: Formula) -> Formula:
        if r"\label" not in formula.tex:
            return formula
        rows, anchors = formula.tex.split("\\\\"), []
        # In an environment each row has a number of its own.
        shared_tag = None if ENVIRONMENT.search(formula.tex) else TAG.search(formula.tex)
        for index, row in enumerate(rows):
            if not (label := LABEL.search(row)):
                continue
            if label[1] in self.numbers:
                message = f"The label `{label[1]}` is given twice. Rename one."
                self.problems.append(Refusal("duplicate-label", message, formula.line))
            own = shared_tag or TAG.search(row)
            number = self.numbers[label[1]] = own[1] if own else str(len(self.numbers) + 1)
            anchors.append(re.sub(r"\s", "", number))
            tag = "" if own else rf"\tag{{{number}}}"
            rows[index] = row[: label.start()] + tag + row[label.end() :]
        return replace(formula, tex="\\\\".join(rows), anchor=" ".join(anchors))

    def _refer(self, formula: Formula) -> Formula:
        numbers = self.foreseen or self.numbers

        def number(reference: re.Match[str]) -> str:
            if (found := numbers.get(reference[2])) is None:
                self.missed = True
                message = f"No formula in this file has `\\label{{{reference[2]}}}`."
                self.problems.append(Refusal("unknown-label", message, formula.line))
            return rf"\text{{({found or '?'})}}" if reference[1] else rf"\text{{{found or '?'}}}"

        if "ref" not in formula.tex:
            return formula
        alone = REFERENCE.fullmatch(formula.tex)
        refers = re.sub(r"\s", "", numbers.get(alone[2], "")) if alone else ""
        return replace(formula, tex=REFERENCE.sub(number, formula.tex), refers=refers)
