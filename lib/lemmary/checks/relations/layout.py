"""The rows of a displayed formula, and the statements that stand side by side in a row."""

import re

from lemmary.checks.relations import vocabulary as tex
from lemmary.checks.relations.chains import signs
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.tokens import Tokens, closing, is_wrapped, outermost, spell

_BREAKS = ("\\\\", r"\quad", "&")
_PUNCTUATION = (",", ".", ";")
_LABEL = re.compile(r"\([\d.*]+\)")


def rows(tokens: Tokens) -> list[Tokens]:
    """Rows in which `\\quad` alone separates statements. A continued line joins the one above."""
    tokens = _unwrapped(tokens)
    cuts = [-1, *(i for i, text in outermost(tokens) if text in _BREAKS), len(tokens)]
    found: list[Tokens] = []
    breaks: list[str] = []
    for k in range(len(cuts) - 1):
        piece = tokens[cuts[k] + 1 : cuts[k + 1]]
        if k:
            breaks.append(tokens[cuts[k]].text)
        if not piece or (r"\quad" in breaks and _LABEL.fullmatch(spell(piece))):
            continue
        if not found:
            found.append(piece)
        elif _continues(found[-1], breaks, piece, tokens[cuts[k + 1] : cuts[k + 1] + 2]):
            found[-1] = _before_continuation(found[-1], piece) + piece
        elif "\\\\" in breaks:
            found.append(piece)
        else:
            found[-1] += (tokens[cuts[k]]._replace(text=r"\quad"), *piece)
        breaks = []
    return [trimmed(row) for row in found]


def trimmed(tokens: Tokens) -> Tokens:
    """Without the punctuation and space at either end. The point of `.5` stays."""
    start, end = 0, len(tokens)
    while end and tokens[end - 1].text in (*_PUNCTUATION, r"\quad"):
        end -= 1
    while start < end and tokens[start].text in (",", r"\quad"):
        start += 1
    return tokens[start:end]


def _unwrapped(tokens: Tokens) -> Tokens:
    while tokens := trimmed(tokens):
        first = tokens[0].text
        if first == r"\boxed" and is_wrapped(tokens[1:], "{"):
            tokens = tokens[2:-1]
        elif (first == "{" or first in tex.LAYOUTS) and is_wrapped(tokens, first):
            has_columns = first.endswith(("at}", "array}")) and len(tokens) > 2
            tokens = tokens[closing(tokens, 1) + 1 if has_columns else 1 : -1]
        else:
            break
    return tokens


def _continues(row: Tokens, breaks: list[str], piece: Tokens, after: Tokens) -> bool:
    last, first = row[-1].text, piece[0].text
    if tex.is_sign(first) or tex.is_sign(last) or last in tex.OPERATORS:
        return True
    if first != "-":
        return first in tex.OPERATORS or spell(piece[:2]) == r"(\bmod"
    if last in _PUNCTUATION or last[0] == tex.WORDS:
        return False
    aligns = len(after) == 2 and after[0].text == "&" and tex.is_sign(after[1].text)
    if breaks == ["\\\\"] and aligns:
        return False
    if breaks[:2] == ["\\\\", "&"] and not signs(piece):
        return True
    raise Undecided("A minus sign after a break may continue the line or begin another.")


def _before_continuation(row: Tokens, piece: Tokens) -> Tokens:
    """The row without a closing `\\text{by …}`, which would stand in the middle of the chain."""
    if tex.is_sign(piece[0].text) and is_reason(row[-1].text):
        return trimmed(row[:-1])
    return row


def is_reason(text: str) -> bool:
    return bool(re.fullmatch(tex.WORDS + r"\(?by [\w\s.,'()\[\]–-]*", text))
