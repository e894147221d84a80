"""What running an item's check showed."""

from typing import Literal

from msgspec import Struct

from lemmary.model.diagnostic import Diagnostic

Grade = Literal["symbolic", "exhaustive", "exact", "sampled", "asserted"]
"""The class of evidence. A check earns it through the API, and cannot declare it."""
CONCLUSIVE: frozenset[Grade] = frozenset({"symbolic", "exhaustive", "exact"})


class Relation(Struct, frozen=True):
    """One relation that the page displays: a chain `a = b < c` has two."""

    formula: int
    """Index into `Item.claimed_formulas()`."""
    line: int
    tex: str
    state: Literal["confirmed", "refuted", "unconfirmed"]
    """`refuted`: the author marked it false, and it was shown false."""
    reason: str = ""
    """Why it is unconfirmed."""
    cases: int = 0
    """In how many cases of a grid or sample it came out as displayed, if it was never undecided."""
    by_words: bool = False
    """The words leave it unconfirmed: they claim more than its `cases`, or they hold its sign."""

    @property
    def is_typed(self) -> bool:
        """Whether its sign stands outside math, so that `formula` is only the one before it."""
        return self.by_words and not self.cases


class Binding(Struct, frozen=True):
    """A value that a check gave to `confirm`. Both sides are TeX."""

    name: str
    value: str


class Figure(Struct, frozen=True, tag="figure"):
    caption: str
    svg: str
    """Written by the check, so a page shows it only through `<img>`."""


class Table(Struct, frozen=True, tag="table"):
    caption: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class CheckRun(Struct, frozen=True):
    """One `@check` function."""

    name: str
    line: int
    steps: tuple[str, ...]
    """The steps that it covers; none means the statement."""
    passed: bool
    grades: tuple[Grade, ...] = ()
    """Every class that it earned, in the order of `Grade`; `asserted` only stands alone."""
    cases: dict[Grade, int] = {}
    """How many cases ran under `exhaustive`, and how many under `sampled`."""
    occurred: tuple[str, ...] = ()
    """The named cases that it required and met."""
    refuted: tuple[str, ...] = ()
    """The false variants that it required to be refuted, and refuted."""
    bindings: tuple[Binding, ...] = ()
    attachments: tuple[Figure | Table, ...] = ()


class CheckResult(Struct, frozen=True):
    """One item's `.py` file."""

    runs: tuple[CheckRun, ...] = ()
    failures: tuple[Diagnostic, ...] = ()
    relations: tuple[Relation, ...] = ()
    """Once any check has called `confirm`: every relation in the claimed formulas."""
    output: str = ""
    seconds: float = 0.0

    @property
    def passed(self) -> bool:
        return bool(self.runs) and not self.failures and all(run.passed for run in self.runs)
