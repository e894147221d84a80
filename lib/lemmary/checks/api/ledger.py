"""The state of the job that is running, to which every part of the API reports."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from types import FrameType, ModuleType
from typing import TYPE_CHECKING, ClassVar

from lemmary.checks.api.errors import Place, Unsound, misuse
from lemmary.checks.api.scopes import Scope
from lemmary.checks.api.values import PLAIN, has_float
from lemmary.checks.job import Code, Job
from lemmary.model.evidence import Binding, Figure, Table

if TYPE_CHECKING:
    from lemmary.checks.api.assertions import Assertion
    from lemmary.checks.relations.page import Page


@dataclass
class Demand:
    """A required case or a false variant."""

    place: Place | None
    met: bool = False


@dataclass
class Check:
    name: str
    line: int
    steps: tuple[str, ...]
    function: Callable[[], object]
    cases: dict[str, Demand] = field(default_factory=dict)
    variants: dict[str, Demand] = field(default_factory=dict)
    bindings: dict[Binding, None] = field(default_factory=dict)
    only_confirms: bool = True
    """Whether `confirm` is the only kind of assertion that has run."""
    attachments: list[Figure | Table] = field(default_factory=list)


class Ledger:
    active: ClassVar["Ledger | None"] = None

    def __init__(self, job: Job) -> None:
        self.job = job
        self.own = job.code[job.item]
        self.files = {code.file: code for code in job.code.values()}
        self.modules: dict[str, ModuleType] = {}
        self.loading: Code | None = None
        self.checks: dict[str, Check] = {}
        self.running: Check | None = None
        self.assertions: list[Assertion] = []
        """Those written in the item's own file."""
        self.scopes = [Scope("check")]
        self.raised: dict[int, tuple[BaseException, list[Scope]]] = {}
        """By `id`, each exception that left an assertion and is not accounted for, with the scopes
        that were open. One that is still here when its check returns was swallowed."""
        self.page: Page | None = None
        self.variant_page: Page | None = None
        self.entropy = Random(0)

    def check(self, caller: str) -> Check:
        if self.running is None or self.loading:
            raise misuse(f"`{caller}` works only while a @check function runs.")
        return self.running

    def caller(self) -> Place | None:
        """The line of the library's code that is running."""
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code.co_filename not in self.files:
            frame = frame.f_back
        return (frame.f_code.co_filename, frame.f_lineno) if frame else None

    def inside(self, *kinds: str) -> bool:
        return any(scope.kind in kinds for scope in self.scopes)

    def open(self, scope: Scope) -> Scope:
        self.scopes.append(scope)
        return scope

    def close(self, scope: Scope) -> None:
        self.require_finished(scope)
        if scope.kind == "case" and not scope.asserted:
            message = "Nothing was asserted in this case. Leave cases out with `where` or `assume`."
            raise Unsound("empty-case", message, scope.place)
        self.scopes.pop()
        self.scopes[-1].absorb(scope)

    def require_finished(self, scope: Scope) -> None:
        """A loop that was left early is still open when the scope around it ends."""
        if self.scopes[-1] is not scope:
            message = "This loop was left before its last case. Let a `for` loop run it to its end."
            raise Unsound("unfinished-grid", message, self.scopes[-1].place)

    def abandon(self, scope: Scope) -> None:
        """Drop a scope that an exception left, with all that it showed."""
        del self.scopes[self.scopes.index(scope) :]

    def held(self, *, exact: bool = False, symbolic: bool = False, on_page: bool = False) -> None:
        """An assertion passed. The scopes around it decide whether what it earns is kept."""
        scope = self.scopes[-1]
        scope.asserted = scope.claimed = True
        scope.exact |= exact
        if symbolic:
            scope.grades.add("symbolic")
        if self.running and not on_page:
            self.running.only_confirms = False

    def operand(self, value: object) -> object:
        """Note whether a value that is about to be compared makes the current case inexact."""
        scope = self.scopes[-1]
        if type(value) not in PLAIN and scope.kind == "case" and not scope.floats:
            scope.floats = has_float(value)
        return value

    def record(self, error: BaseException) -> None:
        self.raised.setdefault(id(error), (error, self.scopes.copy()))

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Record whatever is raised, so that catching it does not hide it."""
        try:
            yield
        except Exception as error:
            self.record(error)
            raise


def current() -> Ledger:
    if Ledger.active is None:
        raise RuntimeError("A check runs under `lemmary check` or `pytest`, and not by itself.")
    return Ledger.active
