import pytest

from lemmary.model.review import Objection
from lemmary.reviews.records import today
from support import write

RECORDED = """title: Mid
verification:
  audited: 2026-03-02
  judge: {model: other/judge, verdict: pass, date: 2026-03-01}
  verified: {model: other/auditor, verdict: certify}"""


def test_an_audit_verifies(library):
    library.audit("lem-mid", "--note", "Read twice.")
    verdict = library.verdict("lem-mid")
    [standing] = verdict.reviews
    assert verdict.status == "verified"
    assert (standing.review.by, standing.review.date) == ("Ada", today())
    assert standing.review.note == "Read twice."


@pytest.mark.parametrize(
    ("audits", "status"),
    [
        ([("Ada",), ("Ada", "--fail")], "unchecked"),
        ([("Ada",), ("Bo", "--fail")], "unchecked"),
        ([("Bo", "--fail"), ("Ada",)], "unchecked"),
        ([("Bo", "--fail"), ("Ada",), ("Bo",)], "verified"),
    ],
)
def test_only_its_own_auditor_withdraws_a_failing_audit(library, audits, status):
    for by, *options in audits:
        library.audit("lem-mid", *options, by=by)
    assert library.verdict("lem-mid").status == status


def test_a_new_audit_takes_the_place_of_a_stale_one(library):
    library.audit("lem-mid", "--fail", by="Bo")
    library.edit("lem-mid", "Even is not odd", "Even is never odd")
    library.audit("lem-mid")
    assert library.states("lem-mid") == [("audit", True, "current")]


def test_objections_keep_their_places(library):
    objections = ["--object", "1.10", "Why?", "--object", "f1", "No.", "--object", "item", "Hm."]
    library.audit("lem-mid", *objections)
    [standing] = library.verdict("lem-mid").reviews
    assert not standing.review.passed
    assert standing.review.objections == (
        Objection("1.10", "Why?"),
        Objection("F1", "No."),
        Objection("", "Hm."),
    )


@pytest.mark.parametrize(
    ("arguments", "by", "message"),
    [
        (["lem-mid", "lem-lw"], "Ada", "Did you mean `lem-low`?"),
        (["lem-mid"], " \n", "blank"),
        (["lem-mid", "--object", "9.9", "x"], "Ada", "It has: item, F1, 1.1, 1.10."),
        (["lem-mid", "lem-low", "--object", "1.1", "x"], "Ada", "one item"),
        (["../lem-mid"], "Ada", "names no item"),
    ],
)
def test_wrong_usage_records_nothing(library, arguments, by, message):
    assert message in library.audit(*arguments, by=by, code=2)
    assert not (library.root / "reviews").exists()


@pytest.mark.parametrize("broken", ["lem-mid", "lem-low"])
def test_what_cannot_be_read_cannot_be_audited(library, broken):
    library.edit(broken, "kind: lemma", "kind: [")
    assert f"{broken}.md" in library.audit("lem-mid", code=1)
    assert not (library.root / "reviews").exists()


@pytest.mark.parametrize(
    "name", ["No", "null", "1.10", "Zoë 😀", "a: b # c", "$\\beta$ \"x\" 'y' 😀", "<script>", "*a"]
)
def test_any_name_reads_back(library, name):
    library.audit("lem-mid", "--note", f"{name}\n\x1b::error " * 20, by=name)
    [standing] = library.verdict("lem-mid").reviews
    assert standing.review.by == name
    assert standing.review.note == " ".join([f"{name} ::error"] * 20)


def test_front_matter_counts_once_adopted(library):
    library.edit("lem-mid", "title: Mid", RECORDED)
    assert {state for _, _, state in library.states("lem-mid")} == {"recorded"}
    assert library.verdict("lem-mid").status == "unchecked"
    assert "Adopted 3 records of 1 item." in library.run("review", "adopt", "--by", "Ada")
    verdict = library.verdict("lem-mid")
    assert (verdict.status, verdict.judged) == ("verified", True)
    assert [(s.state, s.review.adopted_by) for s in verdict.reviews] == [("current", "Ada")] * 3


def test_adopting_again_revives_nothing(library):
    library.edit("lem-mid", "title: Mid", RECORDED)
    library.run("review", "adopt", "--by", "Ada")
    library.edit("lem-mid", "No term is odd", "No term is even")
    assert "Adopted 0 records" in library.run("review", "adopt", "--by", "Ada")
    assert {state for _, _, state in library.states("lem-mid")} == {"stale"}


def test_a_model_never_verifies(library):
    library.edit("lem-mid", "title: Mid", RECORDED.replace("audited", "other"))
    library.run("review", "adopt", "--by", "Ada")
    assert library.verdict("lem-mid").status == "unchecked"


def test_adoption_does_not_outweigh_a_failing_audit(library):
    library.audit("lem-mid", "--fail", by="Bo")
    library.edit("lem-mid", "title: Mid", RECORDED)
    library.run("review", "adopt", "--by", "Bo")
    assert library.verdict("lem-mid").status == "unchecked"


@pytest.mark.parametrize(
    ("judged", "state"),
    [("2026-03-01", "overruled"), ("2026-03-03", "current"), ("03/03/2026", "current")],
)
def test_only_a_later_audit_overrules_an_adopted_objection(library, judged, state):
    front = RECORDED.replace("pass, date: 2026-03-01", f"fail, date: {judged}")
    library.edit("lem-mid", "title: Mid", front)
    library.run("review", "adopt", "--by", "Ada")
    assert ("judge", False, state) in library.states("lem-mid")


def test_the_list_says_why_most_depended_on_first(library):
    library.audit("lem-mid", "lem-apart")
    library.audit("thm-top", "--object", "1.1", "A gap.")
    library.edit("lem-low", "is even", "is odd")
    assert library.run("review", "list").splitlines() == [
        "lem-low (2 results above it)",
        "  no audit",
        "lem-mid (1 result above it)",
        "  audit by Ada is stale: the statement of lem-low changed",
        "thm-top (0 results above it)",
        "  audit by Ada fails it. 1.1: A gap.",
        "3 items to review.",
    ]


def test_a_missing_library_is_an_error(library):
    library.root /= "nowhere"
    assert "no items" in library.run("review", "list", code=1)


def test_reviews_are_not_kept_behind_a_link(library, tmp_path_factory):
    library.audit("lem-mid")
    file = library.root / "reviews/lem-mid.yml"
    write(library.root, {"unguarded.yml": file.read_bytes()})
    file.unlink()
    file.symlink_to("../unguarded.yml")
    assert library.verdict("lem-mid").status == "failing"
    file.unlink()
    file.parent.rmdir()
    file.parent.symlink_to(outside := tmp_path_factory.mktemp("outside"))
    assert "symbolic link" in library.audit("lem-mid", code=1)
    assert list(outside.iterdir()) == []
