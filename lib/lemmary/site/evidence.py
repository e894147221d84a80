"""What an item's page says of its check: no more than the result holds."""

from collections import Counter
from dataclasses import dataclass
from typing import get_args

from lemmary.model.evidence import CheckResult, Grade, Relation
from lemmary.model.item import Item


@dataclass(frozen=True)
class Extent:
    """All the evidence of one class."""

    grade: Grade
    cases: int
    steps: int


@dataclass(frozen=True)
class Mark:
    """What is known of all the relations in one formula."""

    state: str
    """`refuted` if any is; otherwise `confirmed` or `tested` if all are."""
    relations: list[Relation]


def extents(result: CheckResult | None) -> list[Extent]:
    found = []
    for grade in get_args(Grade) if result and result.passed else ():
        if result and (runs := [run for run in result.runs if grade in run.grades]):
            cases = sum(run.cases.get(grade, 0) for run in runs)
            found.append(Extent(grade, cases, len({step for run in runs for step in run.steps})))
    return found


def coverage(result: CheckResult | None) -> dict[str, list[Grade]]:
    """The classes of evidence behind each covered step."""
    found: dict[str, list[Grade]] = {}
    for run in result.runs if result and result.passed else ():
        for step in run.steps:
            found[step] = list(dict.fromkeys([*found.get(step, ()), *run.grades]))
    return found


def standing(relation: Relation) -> str:
    tested = relation.state == "unconfirmed" and relation.cases and not relation.by_words
    return "tested" if tested else relation.state


def tally(result: CheckResult) -> Counter[str]:
    return Counter(map(standing, result.relations))


def marks(item: Item, result: CheckResult | None) -> dict[int, Mark]:
    if not (result and result.passed and result.relations):
        return {}
    grouped: dict[int, list[Relation]] = {}
    for relation in result.relations:
        if not relation.is_typed:
            grouped.setdefault(relation.formula, []).append(relation)
    formulas, found = item.claimed_formulas(), {}
    for index, relations in grouped.items():
        states = set(map(standing, relations))
        if "refuted" in states:
            mark = Mark("refuted", [r for r in relations if r.state == "refuted"])
        elif "unconfirmed" not in states:
            mark = Mark("tested" if "tested" in states else "confirmed", relations)
        else:
            continue
        found[id(formulas[index][1])] = mark
    return found
