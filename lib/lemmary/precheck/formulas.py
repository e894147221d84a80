"""Every formula must parse in the KaTeX that the browser will use."""

from collections.abc import Iterable

from msgspec import json

from lemmary.cache import PACKAGE
from lemmary.model.text import Text

Key = tuple[str, bool]
SCRIPTS = ("vendor/katex/katex.min.js", "precheck/refusals.js")


def bad_formulas(files: list[list[Text]]) -> list[list[tuple[int, str, str]]]:
    """The findings for each file, from one batch."""
    formulas = [[f for text in texts for f in text.formulas()] for texts in files]
    refused = _refusals({(f.tex, f.display): None for found in formulas for f in found})
    return [
        [
            (f.line, "bad-formula", f"KaTeX cannot read `{_excerpt(f.tex)}`: {reason[:200]}.")
            for f in (found if refused else ())
            if (reason := refused.get((f.tex, f.display)))
        ]
        for found in formulas
    ]


def _refusals(formulas: Iterable[Key]) -> dict[Key, str]:
    if not (batch := list(formulas)):
        return {}
    from py_mini_racer import MiniRacer

    with MiniRacer() as engine:
        engine.eval(";".join((PACKAGE / name).read_text("utf-8") for name in SCRIPTS))
        answer = str(engine.call("refusals", json.encode(batch).decode()))
    return {
        batch[index]: reason for index, reason in json.decode(answer, type=dict[int, str]).items()
    }


def _excerpt(tex: str) -> str:
    tex = " ".join(tex.split())
    return tex if len(tex) <= 60 else tex[:59] + "…"
