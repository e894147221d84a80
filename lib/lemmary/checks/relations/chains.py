"""Chains of relations, such as `a, b > 0, x = y < 1`, cut into their links."""

from typing import NamedTuple

from lemmary.checks.relations import vocabulary as tex
from lemmary.checks.relations.tokens import Token, Tokens, closing, outermost, spell


class Link(NamedTuple):
    left: Tokens
    sign: Token
    right: Tokens
    modulus: Tokens = ()
    doubt: str = ""
    """Why the link may not mean what it seems to."""

    def tokens(self) -> Tokens:
        return (*self.left, self.sign, *self.right, *self.modulus)


def signs(tokens: Tokens) -> list[int]:
    return [index for index, text in outermost(tokens) if tex.is_sign(text)]


def is_bare_name(tokens: Tokens) -> bool:
    """Whether the tokens are a name, with at most primes, a star and a subscript."""
    at = 1
    while at < len(tokens):
        if tokens[at].text == "'":
            at += 1
        elif spell(tokens[at : at + 2]) == "^*" or (tokens[at].text == "_" and tokens[at + 1 :]):
            at = closing(tokens, at + 1) + 1
        else:
            return False
    return bool(tokens) and tex.is_name(tokens[0].text)


def chains(tokens: Tokens) -> list[list[Link]]:
    """The links of each chain in a list that has at least one relation."""
    found = [_links(chain) for chain in _cut(tokens)]
    for index in range(1, len(found)):
        first, second = found[index - 1][-1], found[index][0]
        directions = {first.sign.text, second.sign.text}
        if (
            (directions <= tex.ASCENDING or directions <= tex.DESCENDING)
            and is_bare_name(first.right)
            and is_bare_name(_first_of_list(second.left))
            and not second.left[0].gap
        ):
            doubt = "Bounds around a list, as in 0<a,b<1, have two readings."
            found[index - 1][-1] = first._replace(doubt=doubt)
            found[index][0] = second._replace(doubt=doubt)
    if any(_groups_digits(tokens, index) for index, text in outermost(tokens) if text == ","):
        doubt = "A comma between digits has two readings: write 1{,}000, or add a space."
        return [[link._replace(doubt=doubt) for link in chain] for chain in found]
    return found


def _first_of_list(tokens: Tokens) -> Tokens:
    return tokens[: next((i for i, text in outermost(tokens) if text == ","), len(tokens))]


def _groups_digits(tokens: Tokens, comma: int) -> bool:
    around = tokens[max(comma - 1, 0) : comma + 4]
    digits = sum(token.text in tex.DIGITS for token in around)
    return digits == 4 and len(around) == 5 and around[-1].end - around[0].start == 5


def _cut(tokens: Tokens) -> list[Tokens]:
    """Cut at the commas that end a chain, and not at those of `a,b>0` or `i=1,\\dots,n`."""
    commas = [index for index, text in outermost(tokens) if text == ","]
    spans: list[tuple[int, int]] = []
    start = 0
    for before, end in zip([-1, *commas], [*commas, len(tokens)], strict=True):
        piece = tokens[before + 1 : end]
        named = bool(piece) and tex.is_name(piece[0].text) and tokens[before - 1].text != r"\dots"
        if signs(piece):
            spans.append((start, end))
        elif spans and (end == len(tokens) or (start == before + 1 and not named)):
            spans[-1] = (spans[-1][0], end)
        else:
            continue
        start = end + 1
    return [tokens[start:end] for start, end in spans]


def _links(chain: Tokens) -> list[Link]:
    cuts = [-1, *signs(chain), len(chain)]
    sides = [_without_modulus(chain[cuts[k] + 1 : cuts[k + 1]]) for k in range(len(cuts) - 1)]
    links: list[Link] = []
    modulus: Tokens = ()
    congruences = any(chain[cut].text.endswith(r"\equiv") for cut in cuts[1:-1])
    # A modulus governs the congruences before it, back to the previous modulus.
    for k in reversed(range(1, len(sides))):
        modulus = sides[k][1] or modulus
        sign = chain[cuts[k]]
        link = Link(sides[k - 1][0], sign, sides[k][0])
        if sign.text.endswith(r"\equiv"):
            link = link._replace(modulus=modulus)
        elif modulus and not congruences:
            link = link._replace(modulus=modulus, doubt="A modulus needs the sign \\equiv.")
        links.append(link)
    return links[::-1]


def _without_modulus(side: Tokens) -> tuple[Tokens, Tokens]:
    for index, text in outermost(side):
        if text == r"\pmod" or (text == "(" and side[index + 1].text == r"\bmod"):
            return side[:index], side[index:]
    return side, ()
