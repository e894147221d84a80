"""The relations of one item's page, and what its checks have shown of them."""

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import sympy

from lemmary.checks.job import Passage
from lemmary.checks.relations.claims import Claim, read_claims
from lemmary.checks.relations.comparison import equal
from lemmary.checks.relations.conversion import convert
from lemmary.checks.relations.decision import Decision, Vacuous, decide
from lemmary.checks.relations.domains import restrictions
from lemmary.checks.relations.errors import ConfirmError, FalseRelation, Missing, Undecided
from lemmary.checks.relations.keys import Key, read_key
from lemmary.checks.relations.overclaims import Shown, held_to_the_words
from lemmary.checks.relations.scope import Scope
from lemmary.checks.relations.tally import Ranges, State, Tally
from lemmary.checks.relations.tokens import tokenize
from lemmary.checks.relations.values import FiniteSet, Function, Opaque, Value, show, symbols
from lemmary.model.evidence import Binding, Relation
from lemmary.model.text import Formula

__all__ = ["ConfirmError", "Confirmation", "FalseRelation", "Page"]

_SHOWN_VALUES = 60
_SHOWN_LENGTH = 600


@dataclass(frozen=True)
class Confirmation:
    bindings: tuple[Binding, ...]
    """The values that the decided relations read; none inside a grid or sample."""
    count: int
    """How many relations were confirmed or refuted."""
    symbolic: bool = False
    """Whether one of them was decided for all values of a symbol."""


@dataclass
class Entry:
    formula: int
    step: str
    line: int
    claim: Claim
    tally: Tally = field(default_factory=Tally)


@dataclass(frozen=True)
class Outcome:
    entry: Entry
    state: State
    decision: Decision
    reads: dict[Key, Value]


class Page:
    def __init__(
        self, formulas: tuple[tuple[str, Formula], ...], prose: Sequence[Passage] = ()
    ) -> None:
        self._formulas, self._prose = [formula for _, formula in formulas], prose
        self._entries = [
            Entry(index, step, formula.line + formula.tex.count("\n", 0, claim.offset), claim)
            for index, (step, formula) in enumerate(formulas)
            for claim in read_claims(formula.tex)
        ]
        self._displayed = {text for e in self._entries for text in (e.claim.tex, e.claim.chain)}
        self._e_has_powers = any(_raises_e(formula.tex) for _, formula in formulas)
        self._constants = {r"\pi": sympy.pi, r"\mathrm{e}": sympy.E}
        if self._e_has_powers or not any(text.startswith(r"e\in") for text in self._displayed):
            self._constants["e"] = sympy.E
        self._fixed: dict[Key, Value] = {}
        self._at_points: dict[tuple[Ranges, tuple[Value, ...], Key], Value] = {}
        self._unsteady: set[Key] = set()

    def confirm(
        self,
        values: Mapping[str, object],
        steps: tuple[str, ...],
        *,
        false: Sequence[str] = (),
        skip: Sequence[str] = (),
        varying: bool = False,
    ) -> Confirmation:
        """Decide the relations of the statement and of `steps`.

        `varying` says that the call is one case of a grid or sample.
        """
        given = self._given(values, steps)
        marked, skipped = self._named(false, "false"), self._named(skip, "skip")
        if not varying:
            self._fix(given)
        outcomes, doubts = [], []
        for entry in self._entries:
            if entry.step and entry.step not in steps:
                continue
            if entry.claim.tex in skipped or entry.claim.chain in skipped:
                entry.tally.reason = entry.tally.reason or "The check skips it."
                continue
            try:
                outcomes.append(self._outcome(entry, given, entry.claim.tex in marked))
            except Undecided as error:
                doubts.append(f"\n  line {entry.line}, {entry.claim.tex}: {error}")
                _note(entry.tally, error, varying)
        if not outcomes:
            why = "".join(doubts[:5]) or " The statement and the covered steps display no relation."
            raise ConfirmError(f"confirm decided no relation.{why}")
        reads = {key: value for outcome in outcomes for key, value in outcome.reads.items()}
        if varying:
            self._record_case(outcomes)
        else:
            self._fix(reads)
            for outcome in outcomes:
                _record(outcome)
        for outcome in outcomes if self._prose else ():
            _record_names(outcome)
        symbolic = any(symbols((*o.decision.sides, *o.reads.values())) for o in outcomes)
        return Confirmation(() if varying else _bindings(given, reads), len(outcomes), symbolic)

    def relations(self) -> tuple[Relation, ...]:
        """Every relation in the claimed formulas, in the order of the page, then any in words."""
        unsteady = self._unsteady | {
            key
            for (ranges, _, key), value in self._at_points.items()
            if not _same(self._fixed.get(key, value), value) and key not in dict(ranges)
        }
        found = []
        for entry in self._entries:
            state, reason = entry.tally.verdict(unsteady)
            cases = 0 if entry.tally.undecided else entry.tally.cases
            reason = entry.claim.reason or reason[:_SHOWN_LENGTH]
            relation = Relation(entry.formula, entry.line, entry.claim.tex, state, reason, cases)
            found.append(Shown(relation, entry.tally, entry.tally.covered(unsteady)))
        return held_to_the_words(found, self._prose, self._formulas)

    def _given(self, values: Mapping[str, object], steps: tuple[str, ...]) -> dict[Key, Value]:
        if not isinstance(values, Mapping):
            raise ConfirmError('confirm takes a dict of values, such as {"n": 3}.')
        given: dict[Key, Value] = {}
        for text, content in values.items():
            key = read_key(text)
            value = convert(key.name, content, key.name)
            constant = key.name == r"\pi" or (key.name == "e" and self._e_has_powers)
            # A function or a list may still give a meaning to \pi(x) or e_1.
            if constant and not isinstance(value, Function | tuple):
                if value != self._constants[key.name]:
                    raise ConfirmError(f"{key.name} is built in, and cannot be rebound.")
            elif (
                key.step
                and key.step not in steps
                and key.step not in {e.step for e in self._entries}
            ):
                raise ConfirmError(f"{text} names a step that displays no relation.")
            _assign(given, key, value)
        return given

    def _named(self, texts: Sequence[str], argument: str) -> set[str]:
        """The spellings of the relations that `false=` or `skip=` names."""
        if isinstance(texts, str) or not all(isinstance(text, str) for text in texts):
            raise ConfirmError(f'{argument}= takes a list of TeX strings, such as [r"a \\le b"].')
        found: set[str] = set()
        for text in texts:
            links = _links(text)
            if argument == "false" and len(links) > 1:
                raise ConfirmError(f"false= names one relation at a time: {' or '.join(links)}.")
            if not links or not self._displayed.issuperset(links):
                near = difflib.get_close_matches("".join(links) or text, sorted(self._displayed), 1)
                hint = f" The nearest is {near[0]}." if near else ""
                raise ConfirmError(
                    f"{argument}= names {text}, which the page does not display.{hint}"
                )
            found.update(links)
        return found

    def _fix(self, values: Mapping[Key, Value]) -> None:
        for key, value in values.items():
            _assign(self._fixed, key, value)

    def _outcome(self, entry: Entry, given: dict[Key, Value], marked: bool) -> Outcome:
        scope, written = Scope(given, entry.step, self._constants), entry.claim.tex
        try:
            decision = decide(entry.claim, scope)
            if marked and decision.sometimes:
                raise Undecided("It does not fail for every value of its symbols: give a witness.")
        except Undecided as error:
            if not marked:
                raise
            raise ConfirmError(
                f"{written} is marked false, and was not shown false. {error}"
            ) from None
        if decision.holds == marked:
            verdict = "is marked false, but it holds" if marked else "is false"
            message = f"{written} {verdict}.\n{decision.explanation()}"
            raise FalseRelation(message, entry.line, entry.step)
        return Outcome(entry, "refuted" if marked else "confirmed", decision, scope.reads)

    def _record_case(self, outcomes: list[Outcome]) -> None:
        stated = dict(found for outcome in outcomes for found in _stated_ranges(outcome))
        ranges = tuple(stated.items())
        reads = {key: value for outcome in outcomes for key, value in outcome.reads.items()}
        point = tuple(reads[key] for key in stated)
        for key, value in reads.items() if ranges else ():
            if self._at_points.setdefault((ranges, point, key), value) != value:
                self._unsteady.add(key)
        # A range may itself rest on a name that varies, as [k] does.
        bounds = {key for outcome in outcomes if _stated_ranges(outcome) for key in outcome.reads}
        for outcome in outcomes:
            tally = outcome.entry.tally
            tally.cases += 1
            tally.outcomes.add(outcome.state)
            if outcome.decision.instance:
                continue
            if not outcome.reads:
                tally.settled = outcome.state
            tally.points.setdefault(ranges, set()).add(point)
            if ranges:
                tally.reads |= outcome.reads.keys() | bounds


def _stated_ranges(outcome: Outcome) -> list[tuple[Key, FiniteSet]]:
    """The names to which a relation such as `n \\in \\{0,\\dots,39\\}` gives a finite range."""
    claim, members = outcome.entry.claim, outcome.decision.sides[1]
    if not isinstance(members, FiniteSet) or not claim.relation or claim.conditional:
        return []
    lefts, sign, _, _ = claim.relation.parts
    if sign != r"\in" or outcome.state != "confirmed":
        return []
    names = {left.parts[0].key for left in lefts if left.kind == "name"}
    reads = outcome.reads.items()
    return [
        (key, members) for key, value in reads if key.name in names and value in members.members
    ]


def _record(outcome: Outcome) -> None:
    # One instance refutes a general claim, and does not confirm it.
    if outcome.decision.instance and outcome.state == "confirmed":
        outcome.entry.tally.reason = "It has a condition, and held in the one instance tried."
    else:
        outcome.entry.tally.settled = outcome.state


def _record_names(outcome: Outcome) -> None:
    tally = outcome.entry.tally
    tally.states |= {key.name: members for key, members in _stated_ranges(outcome)}
    for key, value in outcome.reads.items():
        if not symbols(tally.values.get(key.name)):
            tally.values[key.name] = value
    claim, (left, right) = outcome.entry.claim, outcome.decision.sides
    if claim.relation and not claim.conditional and outcome.state == "confirmed":
        lefts, sign, last, _ = claim.relation.parts
        for side in (*lefts, last):
            if side.kind == "name":
                other = left if side is last else right
                tally.bounds[side.parts[0].key] = restrictions(
                    sign, other, on_left=side is not last
                )


def _note(tally: Tally, error: Undecided, varying: bool) -> None:
    lacking = isinstance(error, Missing | Vacuous)
    if not lacking or not tally.reason:
        tally.reason = str(error)
    if varying and not lacking:
        tally.undecided = str(error)


def _assign(values: dict[Key, Value], key: Key, value: Value) -> None:
    if not _same(values.setdefault(key, value), value):
        raise ConfirmError(
            f"{key.name} takes two values in one item: {show(values[key])} and {show(value)}. "
            f'If the text reuses the name, give each value its step, as in "{key.name} @ 2.1".'
        )


def _same(first: Value, second: Value) -> bool:
    try:
        return first == second or equal(first, second)
    except Undecided:
        return False


def _bindings(given: dict[Key, Value], reads: dict[Key, Value]) -> tuple[Binding, ...]:
    keys = [key for key in given | reads if key in reads]
    shown = [(k.tex(), show(reads[k])) for k in keys if not isinstance(reads[k], Function | Opaque)]
    found = [
        Binding(name, value if len(value) <= _SHOWN_LENGTH else r"\text{(too long to show)}")
        for name, value in shown
    ]
    if (more := len(found) - _SHOWN_VALUES) > 0:
        found[_SHOWN_VALUES:] = [Binding(r"\dots", rf"\text{{({more} more)}}")]
    return tuple(found)


@lru_cache(maxsize=1024)
def _links(text: str) -> tuple[str, ...]:
    return tuple(claim.tex for claim in read_claims(text.strip().strip("$")))


def _raises_e(source: str) -> bool:
    try:
        texts = [token.text for token in tokenize(source)]
    except Undecided:
        return False
    return any(
        texts[k : k + 2] == ["e", "^"] and texts[k + 2 : k + 3] != ["*"] for k in range(len(texts))
    )
