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
NESTING = re.compile(r"\\left\b|\\right\b|\\begin\b|\\end\b|\\.|[{}]")
DEPTH = {"{": 1, "}": -1, r"\left": 1, r"\right": -1, r"\begin": 1, r"\end": -1}


def refuse_deep_nesting(tex: str) -> None:
    depths = accumulate(DEPTH.get(token, 0) for token in NESTING.findall(tex))
    if max(depths, default=0) > FORMULA_NESTING:
        raise Refusal("limit", f"The formula nests deeper than {FORMULA_NESTING} levels.")


def in_katex_dialect(tex: str) -> str:
    """Environments lose their automatic numbers, which KaTeX would count across a whole page."""
    if r"\begin{eqnarray" in tex:
        tex = MIDDLE_COLUMN.sub(r"&\1", tex)
    return ENVIRONMENT.sub(lambda m: rf"\{m[1]}{{{STAND_INS.get(m[2], m[2])}*}}", tex)


class Numbering:
    """The equation numbers of one file. Only a labelled equation gets one."""

    def __init__(self, problems: list[Refusal]) -> None:
        self.numbers: dict[str, str] = {}
        self.problems = problems

    def resolve(self, spans: list[Span]) -> list[Span]:
        labelled = [self._label(s) if isinstance(s, Formula) else s for s in spans]
        return [self._refer(s) if isinstance(s, Formula) else s for s in labelled]

    def _label(self, formula: Formula) -> Formula:
        if r"\label" not in formula.tex:
            return formula
        rows, anchors = formula.tex.split("\\\\"), []
        for index, row in enumerate(rows):
            if not (label := LABEL.search(row)):
                continue
            if label[1] in self.numbers:
                message = f"The label `{label[1]}` is given twice. Rename one."
                self.problems.append(Refusal("duplicate-label", message, formula.line))
            own = TAG.search(row if ENVIRONMENT.search(formula.tex) else formula.tex)
            number = self.numbers[label[1]] = own[1] if own else str(len(self.numbers) + 1)
            anchors.append(re.sub(r"\s", "", number))
            tag = "" if own else rf"\tag{{{number}}}"
            rows[index] = row[: label.start()] + tag + row[label.end() :]
        return replace(formula, tex="\\\\".join(rows), anchor=" ".join(anchors))

    def _refer(self, formula: Formula) -> Formula:
        def number(reference: re.Match[str]) -> str:
            if (found := self.numbers.get(reference[2])) is None:
                message = f"No formula in this file has `\\label{{{reference[2]}}}`."
                self.problems.append(Refusal("unknown-label", message, formula.line))
            return rf"\text{{({found or '?'})}}" if reference[1] else rf"\text{{{found or '?'}}}"

        if "ref" not in formula.tex:
            return formula
        alone = REFERENCE.fullmatch(formula.tex)
        refers = re.sub(r"\s", "", self.numbers.get(alone[2], "")) if alone else ""
        return replace(formula, tex=REFERENCE.sub(number, formula.tex), refers=refers)
