"""Where an example's words say more of a relation than its check showed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from msgspec.structs import replace

from lemmary.checks.job import Passage
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.prose import Sentence, sentences, typed_relations, variables
from lemmary.checks.relations.tokens import tokenize
from lemmary.checks.relations.values import FiniteSet
from lemmary.model.evidence import Relation
from lemmary.model.text import Formula

_GENERAL = (
    "The words claim it for every {0}, and the check tried only some. Make {0} a sympy Symbol, or "
    "display its finite range and run a grid over that, or say which value is meant."
)
_DENIED = "The words call it false, and it is true with the check's values. Mend one or the other."
_TYPED = "Its sign is typed outside math, where nothing is evaluated. Write it all as one formula."


@dataclass(frozen=True)
class Shown:
    """A relation, and how far the check went with the names that it read."""

    relation: Relation
    symbolic: dict[str, bool]
    """For each name that it read, whether the value had a symbol in it."""
    covered: dict[str, FiniteSet]
    """The finite ranges at all of whose members it was decided."""
    states: dict[str, FiniteSet]
    """The finite ranges that it gives to names itself."""

    def values_given(self, general: set[str]) -> set[str]:
        """The `n` of `n=3`, but not of `n=n^2`, nor of `n=2m` while `m` is general."""
        names, sign = variables(self.relation.tex)
        right = self.relation.tex.partition("=")[2]
        return names if sign == "=" and (general | names).isdisjoint(_symbols_in(right)) else set()

    def is_particular(self, name: str, stated: FiniteSet | None) -> bool:
        """Whether it depends on `name`, and was not shown for all its values."""
        if stated and self.covered.get(name) == stated:
            return False
        if name in self.symbolic:
            return not self.symbolic[name]
        # A check may give a value to `a_n` or `f(n)` as a whole.
        fixed = [read for read, free in self.symbolic.items() if not free and "\\sum_" not in read]
        return any(name in _symbols_in(read)[1:] for read in fixed)


def held_to_the_words(
    shown: Sequence[Shown], prose: Sequence[Passage], formulas: Sequence[Formula]
) -> tuple[Relation, ...]:
    """The relations, unconfirmed where the words go further, and those typed among the words."""
    relations = [one.relation for one in shown]
    for index, reason in _overclaims(shown, list(sentences(prose, formulas))):
        if (relation := relations[index]).state == "confirmed":
            cases = relation.cases or 1
            relations[index] = replace(
                relation, state="unconfirmed", reason=reason, cases=cases, by_words=True
            )
    relations += [
        Relation(formula, line, tex, "unconfirmed", _TYPED, by_words=True)
        for formula, line, tex in typed_relations(prose, formulas)
    ]
    return tuple(relations)


def _overclaims(shown: Sequence[Shown], said: list[Sentence]) -> Iterator[tuple[int, str]]:
    """A quantifier holds from its sentence on, until a later one gives the name a value."""
    refuted = {one.relation.formula for one in shown if one.relation.state == "refuted"}
    for earlier, later in pairwise(said):
        if later.refers_back:
            earlier.quantified |= later.quantified
            earlier.afresh |= later.afresh
    general: set[str] = set()
    valued: set[str] = set()
    ranges: dict[str, FiniteSet] = {}
    for sentence in said:
        here = {i: one for i, one in enumerate(shown) if one.relation.formula in sentence.formulas}
        given = {name for one in here.values() for name in one.values_given(general)}
        valued |= given
        general -= given
        # A sentence with a refuted relation quotes a claim, and its quantifier is part of that.
        if refuted.isdisjoint(sentence.formulas):
            general |= sentence.quantified | (sentence.conditioned - valued)
            for name in sentence.afresh | (sentence.conditioned - valued):
                ranges.pop(name, None)
        for one in here.values():
            ranges |= one.states
        for index, one in here.items():
            if one.relation.formula in sentence.denied - refuted:
                yield index, _DENIED
            for name in sorted(general):
                if one.is_particular(name, ranges.get(name)):
                    yield index, _GENERAL.format(name)


def _symbols_in(source: str) -> list[str]:
    try:
        return [token.text for token in tokenize(source)]
    except Undecided:
        return []
