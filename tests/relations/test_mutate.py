"""`lemmary mutate`, through the real runner."""

import json

import pytest
from click.testing import CliRunner

from lemmary.checks.relations.alterations import alterations
from lemmary.cli import main
from support import item, write

CHECK = """
    from lemmary import check, confirm

    @check("1.1")
    def it():
        confirm({"a_1": %d})
"""


@pytest.mark.parametrize(
    ("tex", "altered"),
    [
        (r"\frac12x", [r"\frac22x", r"\frac13x"]),
        (r"\frac{12}34", [r"\frac{13}34", r"\frac{12}44", r"\frac{12}35"]),
        (
            r"x^29\cdot1{,}024.5",
            [r"x^39\cdot1{,}024.5", r"x^28\cdot1{,}024.5", r"x^29\cdot1{,}024.6"],
        ),
        (r"\sum_{i=k}^ni\leq n", [r"\sum_{i=k}^ni>  n"]),
        (r"a\not\equiv b\pmod n", [r"a\equiv  b\pmod n"]),
        (r"a{=}b\tag{1}", [r"a\ne b\tag{1}"]),
    ],
)
def test_alterations(tex, altered):
    assert [change.tex for change in alterations(tex)] == altered


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    example = item("Take $a_1=2$.", "1.1 So $a_1<7$, unlike $5$. [given] ∎", kind="example")
    files = {
        "items/ex-a.md": example,
        "items/ex-a.py": CHECK % 2,
        "items/ex-broken.md": example,
        "items/ex-broken.py": CHECK % 3,
        "items/lem-bare.md": item("$1=1$"),
    }
    return write(tmp_path_factory.mktemp("library"), files)


def mutate(root, *arguments):
    result = CliRunner().invoke(main, ["mutate", "--library", str(root), *arguments])
    assert result.exit_code == 0, result.output
    return result.stdout


def test_survivors_are_listed_with_their_place(root):
    before = (root / "items/ex-a.md").read_text()
    lines = mutate(root).splitlines()
    assert lines == [
        f"{root}/items/ex-a.md:12: 7 → 8 survives: a_1<8",
        f"{root}/items/ex-a.md:12: 5 → 6 survives: 6",
        "",
        "ex-a       3 of 5 numerals guarded (60%, 1 only by turning unconfirmed)",
        "ex-broken  left out: its check fails on the unaltered page",
        "lem-bare   0 of 2 numerals guarded (0%); no check",
        "In 2 items: 3 of 7 numerals guarded (42%, 1 only by turning unconfirmed), "
        "2 of 3 relations guarded (66%).",
    ]
    assert (root / "items/ex-a.md").read_text() == before


def test_json_of_one_kind(root):
    data = json.loads(mutate(root, "--kind", "example", "--format", "json"))
    assert list(data["items"]) == ["ex-a", "ex-broken"]
    assert data["numerals"] == {"total": 5, "guarded": 3, "failed": 2, "unconfirmed": 1}
    assert [(s["line"], s["formula"]) for s in data["items"]["ex-a"]["survivors"]] == [
        (12, "a_1<8"),
        (12, "6"),
    ]


def test_an_unknown_id_is_wrong_usage(root):
    assert CliRunner().invoke(main, ["mutate", "--library", str(root), "ex-b"]).exit_code == 2
