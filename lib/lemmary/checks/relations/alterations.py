"""Small changes to a formula: each numeral in turn, and each relation sign."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from lemmary.checks.relations import vocabulary as tex
from lemmary.checks.relations.claims import read_claims
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.tokens import Tokens, closing, spell, tokenize

_OPPOSITES = {"<": r"\ge", ">": r"\le", **tex.NEGATIONS}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_ARGUMENTS = {"^": 1, "_": 1, r"\sqrt": 1, r"\frac": 2, r"\binom": 2}


class Alteration(NamedTuple):
    offset: int
    kind: Literal["numeral", "relation"]
    before: str
    after: str
    tex: str
    """The whole formula, altered."""


def alterations(source: str) -> list[Alteration]:
    try:
        tokens = tokenize(source)
        return sorted([*_of_numerals(source, tokens), *_of_signs(source, tokens)])
    except Undecided:
        return []


def _of_numerals(source: str, tokens: Tokens) -> Iterator[Alteration]:
    """The last digit goes up by one, or a 9 down, so that the formula keeps its shape."""
    for numeral in _numerals(tokens):
        last = numeral[-1]
        digit = "8" if last.text == "9" else str(int(last.text) + 1)
        at = source.index(last.text, last.start)
        before = spell(numeral)
        altered = source[:at] + digit + source[at + 1 :]
        yield Alteration(at, "numeral", before, before[:-1] + digit, altered)


def _numerals(tokens: Tokens) -> Iterator[Tokens]:
    """`\\frac12` has two numerals, and `4{,}096.5` has one."""
    alone = set()
    for index, token in enumerate(tokens):
        for _ in range(_ARGUMENTS.get(token.text, 0)):
            alone.add(index + 1)
            index = (
                closing(tokens, index + 1)
                if spell(tokens[index + 1 : index + 2]) == "{"
                else index + 1
            )
    shapes = "".join(
        ("1" if index in alone else "d")
        if token.text in tex.DIGITS
        else "."
        if token.text in (".", "{,}")
        else " "
        for index, token in enumerate(tokens)
    )
    for match in re.finditer(r"1|d+(\.d+)*", shapes):
        yield tokens[match.start() : match.end()]


def _of_signs(source: str, tokens: Tokens) -> Iterator[Alteration]:
    """A relation becomes its negation. The `=` under a sum is no relation."""
    offsets = {claim.offset for claim in read_claims(source)}
    for token in tokens:
        if token.start in offsets and tex.is_sign(token.text):
            plain = token.text.removeprefix(r"\not")
            opposite = _OPPOSITES.get(token.text) or (
                r"\not" + plain if plain == token.text else plain
            )
            altered = f"{source[: token.start]}{opposite} {source[token.end :]}"
            yield Alteration(token.start, "relation", token.text, opposite, altered)
