"""Which `$` closes which within one paragraph, and which of them have lost their partner."""

import re

TOKEN = re.compile(r"\\.|[{}$`]", re.S)
TEX = re.compile(r"[\\^_=<>{}]")
WORD = re.compile(r"\s[a-zA-Z]{2,}+[,.]?\s")
TEX_AHEAD = re.compile(
    r"[^\s\d.,;:!?)$]|(?:[^$a-zA-Z]|[a-zA-Z](?![a-zA-Z])){0,60}?(?:[=^_<>]|\\[a-zA-Z])"
)
CURRENCY = re.compile(r"(?:\A|[\s($]|(?<![\w\\])[A-Z]{2,3})\Z")


def closers(text: str, start: int, end: int) -> dict[int, int]:
    """For each `$`, the next one at the same depth of braces, unless code starts between them.

    Failing that, it is simply the next `$` if TeX lies between: a formula with a lost brace
    must reach KaTeX and be refused there, and not pass for prose.
    """
    found: dict[int, int] = {}
    waiting: dict[int, int] = {}
    depth, previous = 0, -1
    for token in TOKEN.finditer(text, start, end):
        if token[0] == "$":
            here = token.start()
            if previous >= 0 and TEX.search(text, previous, here):
                found[previous] = here
            if depth in waiting:
                found[waiting[depth]] = here
            waiting[depth] = previous = here
        elif token[0] == "`":
            waiting.pop(depth, None)
            previous = -1
        else:
            depth += (token[0] == "{") - (token[0] == "}")
    return found


def is_money(text: str, opener: int, closer: int) -> bool:
    """`$3-$4` is no formula, and in `$4 or $x$` and `4$ or $x$` the formula is the `x`."""
    if text[closer + 1 : closer + 2].isdigit():
        return True
    if (
        text[opener + 1].isdigit()
        and text[closer - 1].isspace()
        and WORD.search(text, opener, closer)
    ):
        return not TEX.search(text[opener:closer].replace("\\$", "")) or seems_to_open(text, closer)
    trails = text[opener - 1 : opener].isalnum() and text[opener + 1] in " \n,.;)"
    return (trails or text[opener + 1].isdigit()) and seems_to_open(text, closer)


def seems_to_open(text: str, at: int) -> bool:
    """Whether this `$` is spaced like the start of a formula: loose before, tight after."""
    before, after = text[at - 1], text[at + 1 : at + 2]
    return (before.isspace() or before == "(") and bool(after.strip().strip(".,;:!?)]"))


def holds_prose(tex: str) -> bool:
    return "\\" not in tex and bool(WORD.search(tex))


def touches_tex(text: str, at: int) -> bool:
    """Whether an unpaired `$` looks like one end of a formula, and not like a currency."""
    if TEX_AHEAD.match(text, at + 1):
        return True
    return not (text[at + 1 : at + 2].isdigit() or CURRENCY.search(text[max(0, at - 4) : at]))
