"""An item's code as a module: its checks, and the code that it uses."""

import inspect
import linecache
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeVar, overload

from lemmary.checks.api.errors import Unsound, misuse
from lemmary.checks.api.instrument import instrument
from lemmary.checks.api.ledger import Check, Ledger, current
from lemmary.checks.api.scopes import Scope
from lemmary.checks.job import Code

Function = TypeVar("Function", bound=Callable[[], object])


@overload
def check(function: Function, /) -> Function: ...
@overload
def check(*steps: str) -> Callable[[Function], Function]: ...
def check(*steps: Any) -> Any:
    """Mark a function as a check of these steps, or with no steps, of the statement."""
    if len(steps) == 1 and callable(steps[0]):
        return check()(steps[0])
    ledger = current()

    def register(function: Function) -> Function:
        if ledger.loading is None:
            raise misuse("A @check must be defined when the file loads, not inside another check.")
        if ledger.loading is ledger.own:
            _validate(ledger, function, steps)
            _, line = ledger.caller() or ("", 1)
            name = function.__name__
            ledger.checks[name] = Check(name, line, tuple(dict.fromkeys(steps)), function)
        return function

    return register


def use(item: str) -> Any:
    """The module of an item that this one rests on."""
    ledger = current()
    file, _ = ledger.caller() or (ledger.own.file, 1)
    if item not in ledger.files[file].uses:
        raise Unsound(
            "bad-use",
            f"use({item!r}) cannot be resolved. Its argument must be a string literal that names "
            "an ancestor of this item, and that item must have a .py file.",
        )
    return load(ledger, ledger.job.code[item])


def load(ledger: Ledger, code: Code) -> ModuleType:
    if code.file in ledger.modules:
        return ledger.modules[code.file]
    compiled, names = instrument(ledger, code)
    module = ModuleType(f"items:{os.path.basename(code.file).removesuffix('.py')}")
    module.__file__ = os.path.abspath(code.file)
    vars(module).update(names)
    # The source is not on disk, and pdb, inspect and dataclasses look for it in these two places.
    for file in code.file, module.__file__:
        linecache.cache[file] = (len(code.source), None, code.source.splitlines(True), file)
    sys.modules[module.__name__] = ledger.modules[code.file] = module

    outer, ledger.loading = ledger.loading, code
    scope = ledger.open(Scope("check"))
    try:
        with ledger.watching():
            exec(compiled, vars(module))
            ledger.require_finished(scope)
    finally:
        ledger.loading = outer
        ledger.abandon(scope)
    return module


def require_plain(function: Callable[..., object]) -> None:
    """Refuse a function whose body a call would not run."""
    lazy = inspect.iscoroutinefunction, inspect.isgeneratorfunction, inspect.isasyncgenfunction
    if any(test(function) for test in lazy):
        raise undriven(function.__name__)


def require_no_result(name: str, result: object) -> None:
    if inspect.iscoroutine(result):
        result.close()
    if inspect.isawaitable(result) or inspect.isgenerator(result) or inspect.isasyncgen(result):
        raise undriven(name)
    if result is not None:
        raise Unsound("check-returns", f"`{name}` returns a value, which nothing tests. Assert it.")


def undriven(name: str) -> Unsound:
    message = f"`{name}` is an async or generator function, so calling it does not run its body."
    return Unsound("undriven-check", message)


def _validate(ledger: Ledger, function: Callable[..., object], steps: tuple[Any, ...]) -> None:
    if not inspect.isfunction(function):
        raise misuse("@check goes on a function.")
    name = function.__name__
    for step in steps:
        if not isinstance(step, str):
            raise misuse(f'A step is named by a string, as in @check("1.1"), and not by {step!r}.')
        if step not in ledger.job.steps:
            has = ", ".join(ledger.job.steps) or "no numbered steps"
            raise Unsound("unknown-step", f"`{name}` covers step {step}, but the proof has {has}.")
    if earlier := ledger.checks.get(name):
        message = f"There are two checks named `{name}`; the first is on line {earlier.line}."
        raise Unsound("duplicate-check", message)
    require_plain(function)
    if hasattr(function, "is_hypothesis_test"):
        raise misuse(
            "Use Lemmary's @sample in place of @given: it is seeded, and counts its cases."
        )
    code = function.__code__
    if code.co_argcount > len(function.__defaults__ or ()):
        raise misuse(f"A check takes no arguments. If `{name}` has a @sample, put it below @check.")
