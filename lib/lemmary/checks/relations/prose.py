"""The little that is read of an example's words: quantifiers, hypotheses, denials, stray signs."""

import html
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from lemmary.checks.job import Passage
from lemmary.checks.relations import grammar, phrases
from lemmary.checks.relations import vocabulary as tex
from lemmary.checks.relations.chains import signs
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.layout import trimmed
from lemmary.checks.relations.tokens import is_balanced, split, tokenize
from lemmary.model.text import SLOT, Formula

_MARKUP = re.compile(
    r"^[ \t>]*(`{3,}|~{3,})(?s:.*?)(?:\1|\Z)"  # fenced code and figures
    r"|^(?:[ \t>]|(?:[-+*]|\d+[.)]) (?=>))+|^=+[ \t]*$"  # quotation marks, underlines
    r"|\]\([^)\s]*|<?https?://[^\s>]*>?|->|<!--|(?<!\d)[*_]+|[*_]+(?!\d)",
    re.MULTILINE,
)
_ENTITY = re.compile(r"&#?\w{1,32};")
_END = re.compile(rf"(?<=[.!?])\s+(?=[A-Z{SLOT}])|(?<=;)\s")

_SIGN = re.compile(r"[<>!]=|=+|[<>≤≥≠⩽⩾≦≧≮≯≰≱≈≡≢≅∈∉⊂⊃⊆⊇⊊⊋∣∤＝＜＞]|\\[a-z]+")
_TERM = rf"{SLOT}|[a-zA-Z0-9]+(?:(?: ?[-+*/] ?|\.)[a-zA-Z0-9]+)*"
_LEFT, _RIGHT = re.compile(rf"({_TERM})\s*$"), re.compile(rf"\s*({_TERM})")


@dataclass
class Sentence:
    formulas: range
    """Indices into the claimed formulas."""
    quoted: bool
    """It is part of the claim that the item refutes."""
    refers_back: bool = False
    """It opens like "This holds for all $n$"."""
    always: bool = False
    """It says "always", and so quantifies every name in it that has no value yet."""
    quantified: set[str] = field(default_factory=set)
    """The names that it speaks of for all their values."""
    afresh: set[str] = field(default_factory=set)
    """Those among them that it gives a range of their own, as "every integer $n$" does."""
    conditioned: set[str] = field(default_factory=set)
    """The names in "if $x>0$" or "for real $x$", which quantify a name that has no value yet."""
    excluded: set[str] = field(default_factory=set)
    """The names of which it says that no value will do, as in "no integer $n$ has $n^2=2$"."""
    impossible: set[int] = field(default_factory=set)
    """The formulas that it calls false at all values, as in "$n^2=2$ has no solution"."""
    ranging: set[int] = field(default_factory=set)
    """The formulas that a quantifier stands before, such as `x>0` in "no $x>0$"."""
    denied: set[int] = field(default_factory=set)
    """The formulas that it calls false."""
    assumed: set[int] = field(default_factory=set)
    """The formulas that it takes as hypotheses."""
    concluded: set[int] = field(default_factory=set)
    """The other formulas that end one of its clauses, unless it has a negation."""
    kinds: set[tuple[str, str]] = field(default_factory=set)
    """Each name with a word that describes it, such as "positive"."""


def sentences(prose: Sequence[Passage], formulas: Sequence[Formula]) -> Iterator[Sentence]:
    for passage, words, first in _passages(prose):
        # A displayed formula holds the full stop of its sentence.
        own = formulas[first : first + words.count(SLOT)]
        stops = [SLOT + "." * f.tex.rstrip().endswith(".") for f in own]
        head, *pieces = " ".join(words.split()).split(SLOT)
        stopped = head + "".join(stop + piece for stop, piece in zip(stops, pieces, strict=True))
        for text in _END.split(re.sub(r"\b([Nn]on)-", r"\1", stopped)):
            yield _sentence(text, first, formulas, passage.quoted)
            first += text.count(SLOT)


def typed_relations(
    prose: Sequence[Passage], formulas: Sequence[Formula]
) -> Iterator[tuple[int, int, str]]:
    """Each relation whose sign is outside math: the formula before it, its line, and its TeX."""
    for passage, words, first in _passages(prose):
        index, line, at = first, passage.line, 0
        for sign in _SIGN.finditer(words):
            if sign[0][0] == "\\" and not tex.is_sign(tex.SYNONYMS.get(sign[0], sign[0])):
                continue
            start, end = sign.span()
            passed = formulas[index : index + words.count(SLOT, at, start)]
            line += words.count("\n", at, start) + sum(f.tex.count("\n") for f in passed)
            index, at = index + len(passed), start
            left = _side(
                _LEFT.search(words, max(start - 40, 0), start), formulas[index - 1 : index]
            )
            right = _side(_RIGHT.match(words, end, end + 40), formulas[index : index + 1])
            yield max(index - 1, 0), line, f"{left}{sign[0]} {right}"


def _side(term: re.Match[str] | None, beside: Sequence[Formula]) -> str:
    if not term:
        return ""
    return beside[0].tex if term[1] == SLOT else rf"\text{{{term[1]}}}"


def _passages(prose: Sequence[Passage]) -> Iterator[tuple[Passage, str, int]]:
    """Each passage, its words without Markdown, and the index of its first formula."""
    first = 0
    for passage in prose:
        bare = _MARKUP.sub(lambda found: re.sub(rf"[^\n{SLOT}]", "", found[0]), passage.words)
        words = _ENTITY.sub(lambda found: html.unescape(found[0]).replace(SLOT, ""), bare)
        yield passage, words, first
        first += passage.words.count(SLOT)


def _sentence(text: str, first: int, formulas: Sequence[Formula], quoted: bool) -> Sentence:
    slots = [found.start() for found in re.finditer(SLOT, text)]

    def among(found: re.Match[str]) -> range:
        return range(*(first + bisect_left(slots, at) for at in found.span("names")))

    def matches(patterns: list[re.Pattern[str]]) -> Iterator[re.Match[str]]:
        return (found for pattern in patterns for found in pattern.finditer(text))

    def is_negated(found: re.Match[str]) -> bool:
        return bool(phrases.NOT_ALL.search(text, max(found.start() - 40, 0), found.start()))

    sentence = Sentence(
        range(first, first + len(slots)), quoted, bool(phrases.REFERS_BACK.match(text))
    )
    sentence.always = any(not is_negated(found) for found in phrases.ALWAYS.finditer(text))
    for patterns, bound in (
        (phrases.QUANTIFIERS, sentence.quantified),
        (phrases.EXCLUSIONS, sentence.excluded),
    ):
        for found in matches(patterns):
            sentence.ranging.add(among(found)[0])
            if is_negated(found):
                continue
            (names, sign), *others = (variables(formulas[index].tex) for index in among(found))
            # In "for all $x$, $y=x$" the second formula is the claim.
            names.update(
                *(more for more, its_sign in others if not its_sign or its_sign == sign != "=")
            )
            bound.update(names)
            if sign or phrases.NUMBERS.search(found.groupdict().get("kind", "")):
                sentence.afresh |= names
    # In "there is no integer $n>0$." the formula is the whole claim.
    sentence.ranging.difference_update(*map(among, phrases.NOTHING_AT_ALL.finditer(text)))
    sentence.assumed |= sentence.ranging
    for found in phrases.CONDITION.finditer(text):
        names, sign = variables(formulas[among(found)[0]].tex)
        if sign not in ("", "=") and not is_negated(found):
            sentence.conditioned |= names
    for found in matches(phrases.ANY_OF_A_KIND):
        for names, sign in (variables(formulas[index].tex) for index in among(found)):
            if sign != "=" and not is_negated(found):
                sentence.conditioned |= names
    for found in matches(phrases.DENIALS):
        if not found.groupdict().get("spared"):
            sentence.denied.update(among(found))
    sentence.assumed.update(
        index for found in matches(phrases.HYPOTHESES) for index in among(found)
    )
    # In "the claim for every real $x>0$ is false", the hypothesis is not what is false.
    sentence.denied -= sentence.assumed
    if sentence.denied and phrases.OPENS_WITH_EVERY.match(text):
        sentence.excluded |= sentence.quantified
    sentence.impossible = {
        i for f in matches(phrases.IMPOSSIBILITIES) for i in among(f)
    } - sentence.assumed
    for found in matches(phrases.KINDS_OF_NAMES):
        words = [word.removesuffix("s") for word in re.findall(r"\w+", found["kind"].lower())]
        (names, _), *others = (variables(formulas[index].tex) for index in among(found))
        # In "for every integer $n$, $x>0$." the second formula is the claim.
        names.update(*(more for more, sign in others if not sign or ", " not in found["names"]))
        sentence.kinds.update((name, word) for name in names for word in words)
    if not phrases.NEGATIVE.search(text):
        sentence.concluded = {
            among(f)[0] for f in phrases.CONCLUSION.finditer(text)
        } - sentence.assumed
    return sentence


def variables(source: str) -> tuple[set[str], str]:
    """The names that `x,y`, `n\\ge1` or `0<i<j<n` introduces, and its first relation sign."""
    try:
        tokens = trimmed(tokenize(source))
        if not is_balanced(tokens):
            return set(), ""
        sides = split(tokens, tex.SIGNS)
        names = [{n.key for part in split(s, {","}) if (n := grammar.name(part))} for s in sides]
    except Undecided:
        return set(), ""
    sign = next((tokens[at].text for at in signs(tokens)), "")
    if sign == "=" and len(split(sides[-1], {","})) > 1:
        sign = r"\in"
    if sign == "=":
        return names[0], sign
    inner: set[str] = set().union(*names[1:-1])
    return inner or names[0] or names[-1], sign
