"""Every relation that a formula displays. What might be one and cannot be read is kept too."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lemmary.checks.relations import grammar, layout
from lemmary.checks.relations import vocabulary as tex
from lemmary.checks.relations.chains import Link, chains, signs
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.tokens import (
    Tokens,
    closing,
    is_balanced,
    is_wrapped,
    outermost,
    spell,
    split,
    tokenize,
)
from lemmary.checks.relations.tree import Node, Stage

_SEPARATORS = tex.AND | {r"\quad", ";"}
_MARKERS = tex.FOR_ALL | tex.IF | {r"\implies"}
_MEASURES = tex.PROBABILITIES | tex.EXPECTATIONS | tex.INDICATORS


@dataclass(frozen=True)
class Claim:
    tex: str
    offset: int
    """Where its sign stands in the formula."""
    relation: Node | None = None
    reason: str = ""
    """Why it cannot be read, when `relation` is None."""
    chain: str = ""
    """The whole chain that it is a link of."""
    conditional: bool = False
    condition: Node | None = None
    """What must hold for one instance to test the claim."""
    quantifier: tuple[Stage, ...] = ()
    """The values that the claim is made for."""


def read_claims(source: str) -> list[Claim]:
    try:
        tokens = tokenize(source)
        if not is_balanced(tokens):
            if all(tex.is_harmless(token.text) for token in tokens):
                return []
            raise Undecided("Its brackets do not balance.")
        rows = layout.rows(tokens)
        if len(rows) > 1 and not all(map(signs, rows)) and any(map(signs, rows)):
            raise Undecided("A row without a relation may continue or qualify another.")
        return [claim for row in rows for claim in _row(row)]
    except Undecided as error:
        return [Claim(source.strip(), 0, reason=str(error))]


def _row(row: Tokens) -> list[Claim]:
    if row and layout.is_reason(row[-1].text):
        row = layout.trimmed(row[:-1])
    try:
        body, condition, universal = _without_condition(row)
        claims = [claim for part in _statements(body) for claim in _claims(part)]
        if not condition:
            return claims
        if not claims:
            raise Undecided("It has a condition, and no relation that can be read.")
        return _under(claims, body, condition, universal)
    except Undecided as error:
        return [Claim(spell(row), row[0].start, reason=str(error))]


def _without_condition(row: Tokens) -> tuple[Tokens, Tokens, bool]:
    """What a row claims, its condition, and whether the condition quantifies."""
    markers = [(index, text) for index, text in outermost(row) if text in _MARKERS]
    if len(markers) > 1:
        raise Undecided("It has more than one condition.")
    if not markers:
        last = split(row, {r"\quad"})[-1]
        if len(last) < len(row) and is_wrapped(last, "(") and signs(last[1:-1]):
            return row[: -len(last)], last[1:-1], True
        return row, (), False
    index, marker = markers[0]
    body, condition = row[:index], layout.trimmed(row[index + 1 :])
    if marker == r"\implies":
        body, condition = condition, layout.trimmed(body)
    elif index == 0:
        ends = {":", ",", r"\quad", tex.WORDS + "then"}
        first = min(signs(condition), default=0)
        cut = next((i for i, text in outermost(condition) if i > first and text in ends), 0)
        body, condition = condition[cut + 1 :], condition[:cut]
    if not condition:
        raise Undecided("Its condition cannot be read.")
    return body, condition, marker in tex.FOR_ALL


def _statements(body: Tokens) -> list[Tokens]:
    parts = [part for part in map(layout.trimmed, split(body, _SEPARATORS)) if part]
    if not any(map(signs, parts)):
        if any(map(_may_relate, parts)):
            raise Undecided("It may state a relation, in notation that confirm does not read.")
        return []
    for _, text in outermost(body):
        if not (tex.is_harmless(text) or tex.is_sign(text) or text in _SEPARATORS):
            raise Undecided(f"confirm does not read {text.replace(tex.WORDS, 'the words: ')}.")
    if not all(map(signs, parts)):
        raise Undecided("A part without a relation may continue or qualify the rest.")
    return parts


def _may_relate(term: Tokens) -> bool:
    """Whether something without an outer relation sign could still be a claim."""
    at, head, bars = 0, "", False
    while at < len(term):
        text = term[at].text
        if text == "_" and at + 1 < len(term):
            at = closing(term, at + 1) + 1
            continue
        end = closing(term, at)
        is_set = text == r"\{" and not any(t.text.startswith(r"\begin") for t in term[at:end])
        if is_set or (head in _MEASURES and text in ("(", "[")):
            at = end
        elif not tex.is_harmless(text):
            return True
        head, at, bars = text, at + 1, bars or text in tex.BARS
    # A bar that is not half of an absolute value may mean "divides".
    return bars and not all(map(grammar.is_expression, split(term, {","})))


def _claims(statement: Tokens) -> Iterator[Claim]:
    for chain in chains(statement):
        whole = spell_chain(chain)
        for link in chain:
            claim = Claim(spell(link.tokens()), link.sign.start, chain=whole)
            try:
                yield replace(claim, relation=grammar.relation(link))
            except Undecided as error:
                yield replace(claim, reason=str(error))


def spell_chain(chain: list[Link]) -> str:
    rest = [token for link in chain for token in (link.sign, *link.right)]
    return spell((*chain[0].left, *rest, *chain[-1].modulus))


def _under(claims: list[Claim], body: Tokens, condition: Tokens, universal: bool) -> list[Claim]:
    guard, quantifier = None, grammar.quantifier(condition, body) if universal else ()
    try:
        guard = grammar.condition(condition)
    except Undecided:
        if not quantifier:
            raise
    return [replace(c, conditional=True, condition=guard, quantifier=quantifier) for c in claims]
