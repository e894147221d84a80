"""Every formula must parse in the KaTeX that the browser will use."""

from msgspec import json

from lemmary.cache import PACKAGE
from lemmary.model.text import Text

Key = tuple[str, bool]
HEAP_BYTES = 256 << 20
V8_FLAGS = ("--single-threaded", "--no-turbofan")
"""The last tier of V8's compiler costs more than it saves on one batch."""
SCRIPTS = ("vendor/katex/katex.min.js", "precheck/refusals.js")


def bad_formulas(files: list[list[Text]]) -> list[list[tuple[int, str, str]]]:
    """The findings for each file, from one batch."""
    formulas = [[f for text in texts for f in text.formulas()] for texts in files]
    refused = _refusals(list({(f.tex, f.display): None for found in formulas for f in found}))
    return [
        [
            (f.line, "bad-formula", f"KaTeX cannot read `{_excerpt(f.tex)}`: {reason[:200]}.")
            for f in (found if refused else ())
            if (reason := refused.get((f.tex, f.display)))
        ]
        for found in formulas
    ]


def _refusals(batch: list[Key]) -> dict[Key, str]:
    if not batch:
        return {}
    from py_mini_racer import JSOOMException, MiniRacer, init_mini_racer

    init_mini_racer(flags=V8_FLAGS, ignore_duplicate_init=True)
    try:
        with MiniRacer() as engine:
            engine.eval(";".join((PACKAGE / name).read_text("utf-8") for name in SCRIPTS))
            answer = engine.call("refusals", json.encode(batch).decode(), max_memory=HEAP_BYTES)
    except JSOOMException:
        if len(batch) == 1:
            return {batch[0]: "it takes too much memory"}
        half = len(batch) // 2
        return _refusals(batch[:half]) | _refusals(batch[half:])
    reasons = json.decode(str(answer), type=dict[int, str])
    return {batch[index]: reason for index, reason in reasons.items()}


def _excerpt(tex: str) -> str:
    tex = " ".join(tex.split())
    return tex if len(tex) <= 60 else tex[:59] + "…"
