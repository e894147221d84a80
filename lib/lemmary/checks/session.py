"""Run one item's checks in this process, and say what they showed."""

import sys
from bdb import BdbQuit
from collections.abc import Callable, Iterable
from functools import partial
from typing import get_args

# The rest of the API, so that a template imports it once for all its children.
from lemmary.checks.api import attachments, identities, proofs  # noqa: F401
from lemmary.checks.api.confirming import untouched_steps
from lemmary.checks.api.demands import unmet
from lemmary.checks.api.diagnosis import diagnose
from lemmary.checks.api.errors import Failure, Unsound
from lemmary.checks.api.ledger import Check, Ledger
from lemmary.checks.api.modules import load, require_no_result
from lemmary.checks.api.sampling import seeded
from lemmary.checks.api.scopes import Scope
from lemmary.checks.job import Job
from lemmary.model.diagnostic import Diagnostic
from lemmary.model.evidence import CheckResult, CheckRun, Grade

OnFailure = Callable[[BaseException], object]


def run_job(job: Job, on_failure: OnFailure | None = None) -> CheckResult:
    """`on_failure` is given each exception that fails a check, for a debugger."""
    ledger = Ledger.active = Ledger(job)
    try:
        return _run_file(ledger, on_failure)
    finally:
        Ledger.active = None
        for module in ledger.modules.values():
            sys.modules.pop(module.__name__, None)


def _run_file(ledger: Ledger, on_failure: OnFailure | None) -> CheckResult:
    failures = _attempt(ledger, "", partial(load, ledger, ledger.own), on_failure)
    if not failures and not ledger.checks:
        message = "The file has no check. Mark a function with @check."
        failures = [diagnose(ledger, Unsound("empty-check-file", message))]
    if failures:
        return CheckResult(failures=tuple(failures))

    runs = {}
    for check in ledger.checks.values():
        scope = Scope("check")
        ledger.running, ledger.scopes = check, [scope]
        found = _attempt(ledger, check.name, partial(_call, ledger, check, scope), on_failure)
        found = found or _diagnose_all(ledger, _shortfalls(ledger, check, scope))
        runs[check.name] = _failed(check) if found else _passed(check, scope)
        failures += found

    # After a failure, what did not run is its consequence and not a second fault. And a relation
    # that held in some cases and failed in another must not show as confirmed.
    if failures:
        return CheckResult(tuple(runs.values()), tuple(failures))

    ledger.running, ledger.scopes = None, []
    failures = _diagnose_all(ledger, (assertion.fault() for assertion in ledger.assertions))
    relations = tuple(ledger.page.relations()) if ledger.page else ()
    for check in ledger.checks.values():
        ledger.running = check
        if found := _diagnose_all(ledger, untouched_steps(ledger.job, check, relations)):
            runs[check.name] = _failed(check)
            failures += found
    return CheckResult(tuple(runs.values()), tuple(failures), () if failures else relations)


def _attempt(
    ledger: Ledger, seed: str, action: Callable[[], object], on_failure: OnFailure | None
) -> list[Diagnostic]:
    ledger.raised = {}
    errors: list[BaseException]
    try:
        with seeded(ledger, seed):
            action()
    except (KeyboardInterrupt, BdbQuit):
        raise
    except BaseException as error:
        errors = list(error.exceptions) if isinstance(error, BaseExceptionGroup) else [error]
        swallowed = False
    else:
        errors = [error for error, _ in ledger.raised.values()][:1]
        swallowed = True
    found = [diagnose(ledger, error, swallowed=swallowed) for error in errors]
    if on_failure and errors and errors[0].__traceback__:
        on_failure(errors[0])
    return found


def _call(ledger: Ledger, check: Check, scope: Scope) -> None:
    require_no_result(check.name, check.function())
    if not ledger.raised:  # A swallowed failure is the likelier cause of an open loop.
        ledger.require_finished(scope)


def _shortfalls(ledger: Ledger, check: Check, scope: Scope) -> list[Failure]:
    """Why a check that raised nothing still fails."""
    faults = [fault for a in ledger.assertions if a.owner == check.name and (fault := a.fault())]
    if not faults and not scope.asserted:
        message = "No assertion ran in this check. An assert in used code does not count."
        return [Unsound("no-assertion", message)]
    return faults or list(unmet(check))


def _diagnose_all(ledger: Ledger, faults: Iterable[Failure | None]) -> list[Diagnostic]:
    return [diagnose(ledger, fault) for fault in faults if fault]


def _failed(check: Check) -> CheckRun:
    return CheckRun(check.name, check.line, check.steps, passed=False)


def _passed(check: Check, scope: Scope) -> CheckRun:
    counts: dict[Grade, int] = {"exhaustive": scope.exhaustive, "sampled": scope.sampled}
    cases = {grade: count for grade, count in counts.items() if count}
    earned = tuple(grade for grade in get_args(Grade) if grade in scope.grades or grade in cases)
    return CheckRun(
        check.name,
        check.line,
        check.steps,
        passed=True,
        grades=earned or ("asserted",),
        cases=cases,
        occurred=tuple(check.cases),
        refuted=tuple(check.variants),
        bindings=tuple(check.bindings),
        attachments=tuple(check.attachments),
    )
