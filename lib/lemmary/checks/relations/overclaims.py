"""Where an example's words say more of a relation than its check showed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from msgspec.structs import replace

from lemmary.checks.job import Passage
from lemmary.checks.relations.domains import MEANINGS, Restriction, free_symbols
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.prose import Sentence, sentences, typed_relations, variables
from lemmary.checks.relations.tally import Tally
from lemmary.checks.relations.tokens import tokenize
from lemmary.checks.relations.values import FiniteSet, Value, scalars, symbols
from lemmary.model.evidence import Relation
from lemmary.model.text import Formula

_ONLY_SOME = (
    ", and the check tried only some. Make {0} a sympy Symbol, or display its finite range and run "
    "a grid over that, or say which value is meant."
)
_GENERAL = "The words claim it for every {0}" + _ONLY_SOME
_EXCLUDED = "The words claim that no {0} satisfies it" + _ONLY_SOME
_NARROW = (
    "The check's value for {0} is narrower than the words allow. Give {0} a Symbol of its own, and "
    'state what that assumes where {0} is introduced, as in "for every integer ${0}>0$".'
)
_UNREFUTED = (
    "It reads as the claim to refute, and it is true with the check's values. Name it in false= "
    'with a witness, or, if it is a hypothesis, put it after "let", "if" or "with".'
)
_DENIED = "The words call it false, and it is true with the check's values. Mend one or the other."
_TYPED = "Its sign is typed outside math, where nothing is evaluated. Write it all as one formula."


@dataclass(frozen=True)
class Shown:
    """A relation, and how far the check went with the names that it read."""

    relation: Relation
    tally: Tally
    covered: dict[str, FiniteSet]
    """The finite ranges at all of whose members it was decided."""

    def values_given(self, general: set[str]) -> set[str]:
        """The `n` of `n=3`, but not of `n=n^2`, nor of `n=2m` while `m` is general."""
        names, sign = variables(self.relation.tex)
        rests = any(s in general or s in names for s in _right_side(self.relation.tex))
        return names if sign == "=" and not rests else set()

    def rests_on_unnamed(self, valued: set[str]) -> bool:
        """Whether it reads a name to which the page gives no value, like `k` in `n=2k`."""
        return any(valued.isdisjoint((read, *_symbols_in(read)[:1])) for read in self.tally.values)

    def particular(self, general: set[str], ranges: dict[str, FiniteSet]) -> list[str]:
        """The general names that it depends on, and for which it was shown at some values only."""
        values = self.tally.values
        fixed = {read for read, value in values.items() if not symbols(value)}
        # A check may give a value to `a_n` or `f(n)` as a whole.
        inner = {name for read in fixed if "\\sum_" not in read for name in _symbols_in(read)[1:]}
        names = (fixed | (inner - values.keys())) & general
        return sorted(n for n in names if n not in ranges or self.covered.get(n) != ranges[n])

    def narrow(
        self,
        general: set[str],
        stated: Mapping[str, set[Restriction]],
        holders: Mapping[Value, dict[str, Value]],
    ) -> Iterator[str]:
        """The names whose symbolic values leave out something that the words allow.

        `holders` has, for each symbol, the names on the page whose values hold it.
        """

        def free(name: str, value: Value) -> set[Value]:
            allowed = frozenset(stated.get(name, ()))
            each = [free_symbols(number, allowed) for number in scalars(value)]
            return set().union(*each) if all(each) else set()

        numbers: list[Value] = []
        unknowns: set[Value] = set()
        for name, value in self.tally.values.items():
            if name in general and symbols(value):
                # Names that vary on their own need a symbol each, and so do a vector's entries.
                numbers += scalars(value)
                unknowns |= (own := free(name, value))
                if not own or min(len(unknowns), len(set(numbers))) < len(numbers):
                    yield name
            elif not all(any(s in free(*h) for h in holders[s].items()) for s in symbols(value)):
                yield name


def held_to_the_words(
    shown: Sequence[Shown], prose: Sequence[Passage], formulas: Sequence[Formula]
) -> tuple[Relation, ...]:
    """The relations, unconfirmed where the words go further, and those typed among the words."""
    relations = [one.relation for one in shown]
    general = {name for passage in prose if passage.unclaimed for name in _left_open(passage)}
    prose = [passage for passage in prose if not passage.unclaimed]
    said = list(sentences(prose, formulas))
    for index, reason in (*_overclaims(shown, said, general), *_unrefuted(relations, said)):
        if (relation := relations[index]).state != "unconfirmed":
            cases = relation.cases or 1
            relations[index] = replace(
                relation, state="unconfirmed", reason=reason, cases=cases, by_words=True
            )
    relations += [
        Relation(formula, line, tex, "unconfirmed", _TYPED, by_words=True)
        for formula, line, tex in typed_relations(prose, formulas)
    ]
    return tuple(relations)


def _left_open(opening: Passage) -> set[str]:
    """The names that a Given or a title quantifies, and gives no value."""
    said = sentences([opening], opening.unclaimed)
    named = ((formula.tex, *variables(formula.tex)) for formula in opening.unclaimed)
    equated = {name: tex for tex, names, sign in named if sign == "=" for name in names}
    valued = {
        name
        for name, tex in equated.items()
        if all(variables(s)[0] <= equated.keys() - {name} for s in _right_side(tex))
    }
    return {name for one in said for name in one.quantified | one.conditioned} - valued


def _overclaims(
    shown: Sequence[Shown], said: list[Sentence], general: set[str]
) -> Iterator[tuple[int, str]]:
    """A quantifier holds from its sentence on, until a later one gives the name a value."""
    refuted = {one.relation.formula for one in shown if one.relation.state == "refuted"}
    by_formula: dict[int, list[int]] = defaultdict(list)
    holders: dict[Value, dict[str, Value]] = defaultdict(dict)
    for index, one in enumerate(shown):
        by_formula[one.relation.formula].append(index)
        for name, value in one.tally.values.items():
            for symbol in symbols(value):
                holders[symbol][name] = value
    for earlier, later in pairwise(said):
        if later.refers_back:
            earlier.quantified |= later.quantified
            earlier.excluded |= later.excluded
            earlier.afresh |= later.afresh
            earlier.assumed |= later.assumed
            earlier.kinds |= later.kinds
    valued: set[str] = set()
    ranges: dict[str, FiniteSet] = {}
    stated: dict[str, set[Restriction]] = defaultdict(set)
    for sentence in said:
        for name in sentence.afresh:
            stated.pop(name, None)
        # A new condition replaces the bounds on a name, and leaves it the same kind of number.
        for name in sentence.conditioned:
            stated[name] = {(kind, bound) for kind, bound in stated[name] if bound is None}
        for name, word in sentence.kinds:
            stated[name] |= MEANINGS.get(word, set())
        for index in (i for formula in sentence.assumed for i in by_formula[formula]):
            for name, bounds in shown[index].tally.bounds.items():
                stated[name] |= bounds
        if sentence.quoted:
            continue
        here = {i: shown[i] for formula in sentence.formulas for i in by_formula[formula]}
        given = [(one, one.values_given(general)) for one in here.values()]
        # In "we always have $n=1$" the equation is the claim, and gives no value.
        supposed = valued.union(*(n for o, n in given if o.relation.formula in sentence.assumed))
        valued.update(*(names for _, names in given))
        general.difference_update(*(n for one, n in given if not one.rests_on_unnamed(valued)))
        # A sentence with a refuted relation quotes a claim, and its quantifier is part of that.
        if refuted.isdisjoint(sentence.formulas):
            general |= sentence.quantified | (sentence.conditioned - valued)
            if sentence.always:
                general |= {name for one in here.values() for name in one.tally.values} - supposed
            for name in sentence.afresh | (sentence.conditioned - valued):
                ranges.pop(name, None)
        for name in sentence.afresh & sentence.excluded:
            ranges.pop(name, None)
        for one in here.values():
            ranges |= one.tally.states
        for index, one in here.items():
            formula, excluded = one.relation.formula, _excluded(one, sentence, supposed)
            if formula in sentence.denied | sentence.impossible and formula not in refuted:
                yield index, _DENIED
            if one.relation.state == "refuted" and not excluded:
                continue
            for name in one.particular(excluded, ranges):
                yield index, _EXCLUDED.format(name)
            if excluded and refuted.isdisjoint(sentence.formulas):
                yield index, _DENIED
            for name in one.particular(general, ranges):
                yield index, _GENERAL.format(name)
            for name in one.narrow(general | excluded, stated, holders):
                yield index, _NARROW.format(name)


def _excluded(one: Shown, sentence: Sentence, valued: set[str]) -> set[str]:
    """The names in a relation, of which the sentence says that no value satisfies it."""
    if one.relation.formula in sentence.ranging:
        return set()
    names = {name for read in one.tally.values for name in (read, *_symbols_in(read)[1:])}
    impossible = one.relation.formula in sentence.impossible
    return names & sentence.excluded | (one.tally.values.keys() - valued if impossible else set())


def _unrefuted(relations: list[Relation], said: list[Sentence]) -> list[tuple[int, str]]:
    """What a statement to refute concludes, when none of its relations was shown false."""
    quoted = {formula for sentence in said if sentence.quoted for formula in sentence.formulas}
    if any(r.state == "refuted" and r.formula in quoted for r in relations):
        return []
    claims = {formula for sentence in said if sentence.quoted for formula in sentence.concluded}
    return [(index, _UNREFUTED) for index, r in enumerate(relations) if r.formula in claims]


def _right_side(equation: str) -> list[str]:
    return _symbols_in(equation.partition("=")[2])


def _symbols_in(source: str) -> list[str]:
    try:
        return [token.text for token in tokenize(source)]
    except Undecided:
        return []
