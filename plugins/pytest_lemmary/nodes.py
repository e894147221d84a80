"""An item's `.py` file as pytest sees it: one test for each check, from one run of the file."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from traceback import walk_tb
from typing import Any

import pytest

from lemmary import reporting
from lemmary.checks.confinement import describe
from lemmary.checks.jobs import NOT_RUN, Unrunnable, job_for
from lemmary.checks.outline import check_functions
from lemmary.checks.runner import Runner
from lemmary.graph.dependencies import Dependencies
from lemmary.model.diagnostic import Diagnostic, Refusal
from lemmary.model.evidence import CheckResult
from lemmary.reading.files import read_text
from lemmary.reading.library import read_library


class Reading:
    """A library, read once for the whole session."""

    def __init__(self, root: Path) -> None:
        self.library, found = read_library(root)
        self.graph = Dependencies(self.library)
        self.owners = {file: id for id, file in self.library.checks.items()}
        self.orphans = {d.file: d for d in found if d.code == "orphan-check"}


class Checks:
    """A plugin of its own, registered when the first check is collected."""

    def __init__(self, config: pytest.Config) -> None:
        self.unconfined: bool = config.getoption("lemmary_unconfined")
        self.runner = Runner()
        self.readings: dict[Path, Reading] = {}

    def pytest_report_collectionfinish(self) -> str:
        if self.unconfined:
            return "Checks are NOT confined, and have no limits: they run inside pytest."
        return describe()

    def pytest_unconfigure(self) -> None:
        self.runner.close()


def collect(root: Path, path: Path, parent: pytest.Collector) -> list[pytest.Collector]:
    plugins = parent.config.pluginmanager
    if not (checks := plugins.get_plugin("lemmary-checks")):
        plugins.register(checks := Checks(parent.config), "lemmary-checks")
    if root not in checks.readings:
        checks.readings[root] = Reading(root)
    reading, file = checks.readings[root], path.relative_to(root).as_posix()
    if file not in reading.owners and file not in reading.orphans:
        return []
    return [CheckFile.from_parent(parent, path=path, checks=checks, reading=reading, file=file)]


class CheckFile(pytest.File):
    def __init__(self, *, checks: Checks, reading: Reading, file: str, **node: Any) -> None:
        super().__init__(**node)
        self.checks, self.reading, self.file = checks, reading, file
        self.functions: dict[str, int] = {}
        self.raised: list[BaseException] = []

    def collect(self) -> Iterator[pytest.Item]:
        with suppress(Refusal):
            self.functions = check_functions(read_text(self.path))
        # A file that shows no check is still run, so that the runner can say what is wrong.
        for name in self.functions or [self.path.stem]:
            yield CheckTest.from_parent(self, name=name)

    @cached_property
    def result(self) -> CheckResult:
        if orphan := self.reading.orphans.get(self.file):
            return CheckResult(failures=(orphan,))
        try:
            job = job_for(self.reading.library, self.reading.graph, self.reading.owners[self.file])
        except Unrunnable as error:
            return CheckResult(failures=(error.diagnostic,))
        if not self.checks.unconfined:
            return self.checks.runner.run(job)
        from pytest_lemmary.debugging import run_unconfined

        result, self.raised = run_unconfined(job, self.reading.library.root)
        return result

    def failures_of(self, name: str) -> list[Diagnostic]:
        """Its own, or the file's when some failure belongs to no check that pytest lists."""
        failures = list(self.result.failures)
        passed = {run.name: run.passed for run in self.result.runs}
        failed = {name for name in passed if not passed[name]}
        if failed and failed <= self.functions.keys() and name in passed:
            own = [failure for failure in failures if f"check `{name}`" in failure.message]
            return (own or failures) if name in failed else []
        if not failures and name in self.functions and name not in passed:
            message = f"`{name}` did not run as a check."
            return [Diagnostic(self.file, self.functions[name], NOT_RUN, message)]
        return failures


class CheckFailed(Exception):
    pass


class CheckTest(pytest.Item):
    parent: CheckFile

    def runtest(self) -> None:
        failures = self.parent.failures_of(self.name)
        if output := self.parent.result.output:
            self.add_report_section("call", "output", reporting.inert(output))
        if failures:
            root = self.parent.reading.library.root
            failure = CheckFailed("\n\n".join(reporting.describe(root, d) for d in failures))
            raised = sorted(self.parent.raised, key=self._passed_through_here, reverse=True)
            # With the check's own traceback, --pdb opens where it failed.
            raise failure.with_traceback(raised[0].__traceback__ if raised else None)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, CheckFailed):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        line = self.parent.functions.get(self.name, 1)
        return self.path, line - 1, f"{self.path.stem}: {self.name}"

    def _passed_through_here(self, error: BaseException) -> bool:
        return any(frame.f_code.co_name == self.name for frame, _ in walk_tb(error.__traceback__))
