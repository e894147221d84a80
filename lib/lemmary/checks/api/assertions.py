"""One assertion in the library's code, as the instrumented code sees it at run time."""

import ast
from collections.abc import Callable
from functools import partial
from types import TracebackType
from typing import Any

from lemmary.checks.api.errors import Failure, Falsified, Tripped, Unsound
from lemmary.checks.api.ledger import Ledger
from lemmary.checks.api.probes import Probe, truth
from lemmary.checks.api.values import has_nan, show
from lemmary.checks.job import Code


class Assertion:
    truth = staticmethod(truth)

    def __init__(self, ledger: Ledger, code: Code, node: ast.stmt | ast.expr, owner: str) -> None:
        self.ledger = ledger
        self.code = code
        self.node = node
        self.owner = owner
        """The name of the outermost function around it."""
        self.own = code.file == ledger.own.file
        self.probes: list[Probe] = []
        self.ran = False

    def __enter__(self) -> None:
        self.ran = True
        for probe in self.probes:
            probe.values = []

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> None:
        if error is not None:
            self.ledger.record(error)
        elif self.own:
            self.ledger.held()

    def failure(self, *message: object) -> AssertionError:
        assert isinstance(self.node, ast.Assert)
        lines = [f"`{self._source(self.node.test)}` is false.", *map(str, message)]
        return self._false("\n  ".join(lines + self._operands()))

    def reached(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Stands around the callee of a call that may be an assertion."""
        self.ran = True
        if getattr(function, "__module__", "").startswith(("numpy.testing", "_pytest.")):
            return partial(self._testing, function)
        return function

    def fault(self) -> Failure | None:
        """Why this assertion has shown nothing so far."""
        place = (self.code.file, self.node.lineno)
        if not self.ran:
            message = f"`{self._source(self.node)}` never ran."
            if self.owner and self.owner not in self.ledger.checks:
                message += f" No check reaches it in `{self.owner}`, which is not itself a @check."
            return Unsound("assert-never-ran", message, place)
        for probe in self.probes:
            if probe.vacuous and not probe.informative:
                message = f"`{self._source(probe.node)}` tested nothing: {probe.vacuous}."
                return Unsound("vacuous-assert", message, place)
        return None

    def _testing(self, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
        (probe,) = self.probes
        with self:
            sides = [probe.next(side) for side in args[:2]]
            # numpy.testing holds NaN equal to NaN, so a computation that broke down would pass.
            if "equal_nan" not in keywords and any(map(has_nan, sides)):
                raise Unsound("undecided", "A comparison with NaN decides nothing.")
            try:
                return probe.call(function, *args, **keywords)
            except AssertionError as error:
                if isinstance(error, Failure):
                    raise
                lines = [f"`{self._source(self.node)}` is false.", *str(error).splitlines()]
                raise self._false("\n  ".join(filter(None, map(str.strip, lines)))) from None

    def _false(self, message: str) -> AssertionError:
        return (Falsified if self.own else Tripped)("false-assert", message)

    def _operands(self) -> list[str]:
        shown = {
            self._source(operand): show(value)
            for probe in self.probes
            for operand, value in zip(probe.operands, probe.values, strict=False)
            if not isinstance(operand, ast.GeneratorExp | ast.Lambda)
        }
        return [f"{source} = {value}" for source, value in shown.items() if source != value]

    def _source(self, node: ast.AST) -> str:
        return " ".join((ast.get_source_segment(self.code.source, node) or "").split())
