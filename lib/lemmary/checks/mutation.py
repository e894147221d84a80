"""Altering an item's formulas in memory, to learn which changes its checks notice."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from lemmary.checks.job import Job
from lemmary.checks.jobs import NOT_RUN, CannotCheck, job_for
from lemmary.checks.relations.alterations import Alteration, alterations
from lemmary.checks.results import check_items
from lemmary.checks.runner import run_jobs
from lemmary.graph.dependencies import Dependencies
from lemmary.model.evidence import CheckResult
from lemmary.model.item import Item
from lemmary.model.library import Library

Fate = Literal["failed", "unconfirmed", "survived"]
"""`unconfirmed`: the check passed, but the page is no longer confirmed in full, as it was."""


@dataclass
class Mutant:
    formula: int
    line: int
    change: Alteration
    fate: Fate = "survived"


@dataclass
class Trial:
    item: Item
    mutants: list[Mutant] = field(default_factory=list)
    check: Literal["passes", "fails", "missing"] = "passes"
    """The check on the unaltered page. One that fails shows nothing, so it gets no mutants."""


def mutate(
    library: Library,
    graph: Dependencies,
    ids: Sequence[str],
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Trial]:
    """May raise `CannotCheck`."""
    baselines = check_items(library, graph, ids)
    trials = [_trial(library.items[id], baselines.get(id)) for id in ids]
    # A check sees the page only through `confirm`. Where that decided nothing, all survive.
    queue = [
        (trial.item.id, mutant)
        for trial in trials
        if trial.check == "passes"
        for decided in [_decided(baselines[trial.item.id])]
        for mutant in trial.mutants
        if mutant.formula in decided
    ]
    jobs = {id: job_for(library, graph, id) for id in {id for id, _ in queue}}
    with closing(run_jobs(_altered(jobs[id], mutant) for id, mutant in queue)) as finished:
        for done, (index, result) in enumerate(finished, 1):
            id, mutant = queue[index]
            mutant.fate = _fate(baselines[id], result)
            progress(done, len(queue))
    return trials


def _trial(item: Item, baseline: CheckResult | None) -> Trial:
    if baseline and not baseline.passed:
        return Trial(item, check="fails")
    return Trial(item, list(_mutants(item)), "passes" if baseline else "missing")


def _mutants(item: Item) -> Iterator[Mutant]:
    for index, (_, formula) in enumerate(item.claimed_formulas()):
        for change in alterations(formula.tex):
            yield Mutant(index, formula.line + formula.tex.count("\n", 0, change.offset), change)


def _altered(job: Job, mutant: Mutant) -> Job:
    formulas = list(job.formulas)
    step, formula = formulas[mutant.formula]
    formulas[mutant.formula] = step, replace(formula, tex=mutant.change.tex)
    return replace(job, formulas=tuple(formulas))


def _decided(result: CheckResult) -> set[int]:
    """The formulas in which a relation was decided, if only in the cases of a grid."""
    return {r.formula for r in result.relations if r.state != "unconfirmed" or r.cases}


def _fate(baseline: CheckResult, result: CheckResult) -> Fate:
    for failure in result.failures:
        if failure.code == NOT_RUN:
            raise CannotCheck(failure.message)
    if not result.passed:
        return "failed"
    return "unconfirmed" if _is_complete(baseline) and not _is_complete(result) else "survived"


def _is_complete(result: CheckResult) -> bool:
    return all(relation.state != "unconfirmed" for relation in result.relations)
