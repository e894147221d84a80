"""Which `$` closes which, within one paragraph."""

import re

TOKEN = re.compile(r"\\.|[{}$]", re.S)


def closers(text: str, start: int, end: int) -> dict[int, int]:
    """For each `$`, the next one at the same depth of braces.

    Failing that, it is simply the next `$` if TeX lies between: a formula with a lost brace
    must reach KaTeX and be refused there, and not pass for prose.
    """
    found: dict[int, int] = {}
    waiting: dict[int, int] = {}
    depth, previous = 0, -1
    for token in TOKEN.finditer(text, start, end):
        if token[0] == "$":
            here = token.start()
            if previous >= 0 and re.search(r"[\\^_=]", text[previous:here]):
                found[previous] = here
            if depth in waiting:
                found[waiting[depth]] = here
            waiting[depth] = previous = here
        else:
            depth += (token[0] == "{") - (token[0] == "}")
    return found


def is_money(text: str, opener: int, closer: int) -> bool:
    """`$3-$4` is no formula, and in `$4 or $x$` the formula is the `x`."""
    after = text[closer + 1 : closer + 2]
    return after.isdigit() or (
        text[closer - 1].isspace()
        and text[opener + 1].isdigit()
        and (after.isalpha() or after == "\\")
    )
