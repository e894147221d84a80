"""What `lemmary check` prints, in each format, and how it exits."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from lemmary import reporting
from lemmary.cli import main
from lemmary.model.diagnostic import Diagnostic
from support import item, write

QUIET = {"lemmary.yml": "rules: {no-check: off, no-topic: off}"}
FAULTY = QUIET | {
    "items/a.md": item(proof="1.1 So. [F4] ∎", aliases="old"),
    "items/b.md": item(proof="1.1 By [[a]]. [given]"),
    "items/c.md": item(),
}


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(files, *arguments):
        write(tmp_path / "content", files)
        return CliRunner().invoke(main, ["check", *arguments], catch_exceptions=False)

    return run


def test_text_gives_the_code_the_place_the_line_and_the_mend(check):
    outcome = check(FAULTY)
    assert outcome.exit_code == 1
    assert outcome.stdout.split("\n\n") == [
        "warning[qed] content/items/b.md:12\n"
        "  1.1 By [[a]]. [given]\n"
        "  The proof does not end in ∎. Put it after the last tags.",
        "error[unknown-fact] content/items/a.md:13\n"
        "  1.1 So. [F4] ∎\n"
        "  Step 1.1 cites F4, but there are no facts. "
        "Declare it in `facts`, or under `## Facts & Assumptions`.",
        "3 items: 1 failing, 1 blocked, 1 unchecked. 1 error, 1 warning.\n",
    ]


def test_json(check):
    outcome = check(FAULTY, "--format", "json")
    report = json.loads(outcome.stdout)
    found = [(d["severity"], d["code"], d["file"], d["line"]) for d in report["diagnostics"]]
    assert found == [
        ("error", "unknown-fact", "content/items/a.md", 13),
        ("warning", "qed", "content/items/b.md", 12),
    ]
    items = {id: (entry["status"], entry["deps"]) for id, entry in report["items"].items()}
    assert items == {"a": ("failing", []), "b": ("blocked", ["a"]), "c": ("unchecked", [])}
    assert outcome.exit_code == 1


def test_github(check):
    error, warning, _ = check(FAULTY, "--format", "github").stdout.splitlines()
    assert error.startswith("::error file=content/items/a.md,line=13,title=unknown-fact::Step 1.1")
    assert warning.startswith("::warning file=content/items/b.md,line=12,title=qed::")


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["c"], 0),
        (["content/items/c.md"], 0),
        (["b"], 1),
        (["old"], 1),
        (["zzz"], 2),
        (["--format", "xml"], 2),
        (["--library", "absent"], 1),
        (["--library", "content/items"], 1),
        (["--library", "content/lemmary.yml"], 1),
        (["c", "--library", "absent"], 1),
    ],
)
def test_exit_codes(check, arguments, code):
    assert check(FAULTY, *arguments).exit_code == code


def test_warnings_alone_exit_zero(check):
    outcome = check({"items/a.md": item()})
    assert (outcome.exit_code, outcome.stdout.count("warning[")) == (0, 2)


def test_broken_settings_fail_a_run_on_one_item(check):
    assert check({"items/a.md": item(), "lemmary.yml": "rule: {}"}, "a").exit_code == 1


def test_a_library_elsewhere_is_named_as_it_was_typed(check, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "other", {"file": ""}))
    assert "../content/items/a.md:13" in check(FAULTY, "--library", "../content").stdout


@pytest.mark.parametrize("form", ["text", "github"])
def test_an_authors_text_commands_neither_a_runner_nor_a_terminal(check, form):
    files = QUIET | {
        "items/a.md": item(deps='["x\\n::error::forged"]'),
        "items/b.md": item("::error::forged \x1b[2J ##[error] \u202e [[zzz]]"),
    }
    output = check(files, "--format", form).stdout
    commands = [line for line in output.splitlines() if line.strip().startswith("::")]
    assert [line[:13] for line in commands] == ["::error file="] * 2 * (form == "github")
    assert [text for text in ("\x1b", "##[", "\u202e") if text in output] == []


def test_an_annotation_escapes_its_properties_and_its_message():
    finding = Diagnostic("a,line=9::b.md", 3, "x", "100%0A\r\nnext")
    assert reporting.annotation(Path("content"), finding) == (
        "::error file=content/a%2Cline=9%3A%3Ab.md,line=3,title=x::100%250A\ufffd%0Anext"
    )


def test_a_file_outside_the_library_is_never_quoted(tmp_path):
    write(tmp_path, {"private.txt": "PRIVATE", "content/own.txt": "OWN"})
    (tmp_path / "content/link.txt").symlink_to("../private.txt")
    files = ("own.txt", "link.txt", "../private.txt")
    found = [Diagnostic(file, 1, "x", "Failed.") for file in files]
    text = "".join(reporting.describe_all(tmp_path / "content", found))
    assert "OWN" in text
    assert "PRIVATE" not in text


def test_many_findings_of_a_kind_are_summarised_on_a_terminal_only(check, tmp_path):
    found = [Diagnostic("a.md", line, "qed", "Move it.", "warning") for line in range(1, 11)]
    blocks = reporting.describe_all(tmp_path, found, summarise=True)
    assert blocks[3:] == ["warning[qed] 7 more; `lemmary check --all` lists them."]
    piped = check({f"items/a{n}.md": item() for n in range(10)})
    assert piped.stdout.count("warning[no-check]") == 10
