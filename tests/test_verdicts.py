"""Every row of the status table, and the order of the rows."""

import pytest

from lemmary.assessment import assess
from lemmary.graph.dependencies import Dependencies
from lemmary.model.evidence import CheckResult, CheckRun, Relation
from lemmary.model.review import Review, Standing
from lemmary.precheck.rules import start_precheck
from lemmary.reading.library import read_library
from lemmary.verdicts import decide
from support import item, write

STEPS = "1.1 One. [given]\n\n2.1 Two. [step 1.1] ∎"
BROKEN = "1.1 So. [F9] ∎"


def run(*steps, grade="exact", passed=True):
    return CheckRun("check", 1, steps, passed, (grade,))


def result(*runs, states=("confirmed",)):
    relations = tuple(Relation(0, 1, "x=1", state) for state in states)
    return CheckResult(runs or (run("1.1", "2.1"),), relations=relations)


def review(kind="audit", passed=True, state="current"):
    return Standing(Review(kind, passed), state)


FAILED = result(run("1.1", "2.1", passed=False))


@pytest.fixture
def judge(tmp_path):
    def verdicts(items, results=None, reviews=None):
        library, found = read_library(
            write(tmp_path, {f"items/{i}.md": t for i, t in items.items()})
        )
        graph = Dependencies(library)
        found += start_precheck(library, graph)()
        return decide(library, graph, library.items, found, results or {}, reviews or {})

    return verdicts


def statuses(verdicts):
    return {id: verdict.status for id, verdict in verdicts.items()}


@pytest.mark.parametrize(
    ("kind", "check", "status"),
    [
        ("example", result(), "computed"),
        ("counterexample", result(run("1.1", grade="exhaustive"), run("2.1")), "computed"),
        ("false-statement", result(states=("refuted", "confirmed")), "computed"),
        ("example", result(run("1.1", "2.1", grade="symbolic"), run(grade="asserted")), "computed"),
        ("example", result(run("1.1")), "checked"),
        ("example", result(run("1.1"), run("2.1", grade="sampled")), "checked"),
        ("example", result(run("1.1", "2.1", grade="asserted")), "checked"),
        ("example", result(states=()), "checked"),
        ("example", result(states=("confirmed", "unconfirmed")), "checked"),
        ("theorem", result(), "checked"),
        ("definition", result(), "checked"),
        ("example", None, "unchecked"),
        ("example", FAILED, "failing"),
        ("example", CheckResult(), "failing"),
    ],
)
def test_what_a_check_earns(judge, kind, check, status):
    verdicts = judge({"a": item(proof=STEPS, kind=kind)}, {"a": check} if check else {})
    assert verdicts["a"].status == status


@pytest.mark.parametrize(
    ("reviews", "status"),
    [
        ([review()], "verified"),
        ([review(), review("judge", passed=False)], "verified"),
        ([review(), review(passed=False)], "computed"),
        ([review(passed=False)], "computed"),
        ([review(state="stale")], "computed"),
        ([review(state="recorded")], "computed"),
        ([review(state="overruled")], "computed"),
        ([review("model-audit"), review("judge")], "computed"),
    ],
)
def test_only_a_persons_current_audit_verifies(judge, reviews, status):
    verdicts = judge({"a": item(proof=STEPS, kind="example")}, {"a": result()}, {"a": reviews})
    assert verdicts["a"].status == status


def test_the_first_row_that_applies_wins(judge):
    items = {
        "a": item(proof=BROKEN, proved_here="false"),
        "b": item(proof=BROKEN, deps="a"),
        "c": item(proved_here="false", deps="a"),
        "d": item(proved_here="false"),
        "e": item(),
    }
    verdicts = judge(items, dict.fromkeys(items, result()), dict.fromkeys(items, (review(),)))
    assert list(statuses(verdicts).values()) == [
        "failing",
        "failing",
        "blocked",
        "imported",
        "verified",
    ]


def test_a_failure_blocks_at_any_depth_and_through_any_edge(judge):
    items = {
        "a": item(),
        "b": item(facts="{F1: 'By [[a]].'}"),
        "c": item(proof="1.1 By [[b]]. [given] ∎"),
        "d": item("Unlike [[a]], it holds."),
    }
    verdicts = judge(items, {"a": FAILED})
    assert statuses(verdicts) == {"a": "failing", "b": "blocked", "c": "blocked", "d": "unchecked"}
    assert verdicts["c"].blocked_by == "a"


def test_a_failing_justification_blocks_its_definition(judge):
    items = {"d": item(kind="definition", justified_by="j"), "j": item(deps="d")}
    assert statuses(judge(items, {"j": FAILED})) == {"d": "blocked", "j": "failing"}


def test_a_warning_fails_nothing(judge):
    assert judge({"a": item(proof="1.1 No tags.")}, {"a": result()})["a"].status == "checked"


def test_what_lies_beneath_is_counted_once(judge):
    items = {
        "quoted": item(proved_here="false"),
        "defined": item(kind="definition"),
        "left": item(deps="[quoted, defined]"),
        "right": item(deps="quoted"),
        "top": item(deps="[left, right]"),
    }
    top = judge(items, {"right": result()})["top"]
    assert (top.imported_below, top.unchecked_below) == (1, 1)


@pytest.mark.parametrize("hidden", ["So $x=2 holds.", "So\n\n    $x=2$"])
def test_a_relation_read_as_prose_withholds_computed_even_when_silenced(tmp_path, hidden):
    files = {
        "items/a.md": item(hidden, STEPS, "example"),
        "items/b.md": item("So.", STEPS, "example"),
        "lemmary.yml": "rules: {stray-dollar: off, indented-code: off}",
    }
    assessment = assess(write(tmp_path, files), run=lambda *_: dict.fromkeys("ab", result()))
    assert statuses(assessment.verdicts) == {"a": "checked", "b": "computed"}
