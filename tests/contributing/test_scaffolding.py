import json
import subprocess
from pathlib import Path

import pytest
import yaml

from lemmary.assessment import assess
from lemmary.contributing.origin import public_url
from lemmary.contributing.scaffold import library_files
from lemmary.model.item import KINDS
from lemmary.reading.front_matter import ItemFront
from support import program, write

CHECKOUT = Path(__file__).parents[2]
FILES = library_files("Library", "", "")
WORKFLOWS = [file for file in FILES if file.startswith(".github/workflows/")]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_new_library_has_no_finding(lemmary):
    lemmary("init", ".")
    assert "3 items: 1 computed, 2 checked. 0 errors, 0 warnings." in lemmary("check")


def test_init_overwrites_nothing(lemmary, tmp_path):
    write(tmp_path, {"one/mkdocs.yml": "mine", "two/README.md": "mine"})
    assert "has mkdocs.yml" in lemmary("init", "one", code=1)
    assert list(contents(tmp_path / "one").values()) == [b"mine"]
    lemmary("init", "two")
    assert (tmp_path / "two/README.md").read_text() == "mine"


def test_init_leaks_no_path_and_keeps_a_name_as_text(lemmary, tmp_path):
    name = '{{ 1 }}: "Zoë" #1'
    lemmary("init", ".", "--name", name, "--owner", "@org/team")
    assert yaml.load(Path("mkdocs.yml").read_bytes(), yaml.BaseLoader)["site_name"] == name
    assert "/content/reviews/ @org/team\n" in Path(".github/CODEOWNERS").read_text()
    written = b"".join(contents(tmp_path).values()).decode()
    assert not any(path in written for path in (str(CHECKOUT), str(tmp_path), "file:"))


GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc123"}}


@pytest.mark.parametrize(
    ("record", "url"),
    [
        ({"url": "https://example.org/l.git", **GIT}, "git+https://example.org/l.git@abc123"),
        (
            {"url": "https://example.org/l.whl", "archive_info": {"hashes": {"sha256": "ff"}}},
            "https://example.org/l.whl#sha256=ff",
        ),
        ({"url": "https://me:token@example.org/l.git", **GIT}, ""),
        ({"url": "https://${TOKEN}@example.org/l.git", **GIT}, ""),
        ({"url": "https://example.org/l.whl?token=1", "archive_info": {}}, ""),
        ({"url": "ssh://git@example.org/l.git", **GIT}, ""),
        ({"url": "file:///home/me/lemmary", **GIT}, ""),
        ({}, ""),
    ],
)
def test_lemmary_is_required_by_url_and_never_by_name(record, url):
    assert public_url(json.dumps(record)) == url
    lines = library_files("L", "", url)["requirements.txt"].splitlines()
    assert [line for line in lines if line[0] != "#"] == [
        f"lemmary[z3,plot] @ {url or 'REPLACE-WITH-THE-URL-OF-LEMMARY'}"
    ]


@pytest.mark.parametrize("file", [*WORKFLOWS, "content/contributing.md"])
def test_this_repository_uses_what_init_writes(file):
    assert (CHECKOUT / file).read_text("utf-8") == FILES[file]


def test_the_workflows_pass_actionlint():
    result = subprocess.run([program("actionlint"), *WORKFLOWS], cwd=CHECKOUT, capture_output=True)
    assert (len(WORKFLOWS), result.stdout, result.returncode) == (2, b"", 0)


def test_a_pull_request_has_no_secret_and_writes_nothing():
    text = FILES[".github/workflows/pull-request.yml"]
    workflow = yaml.load(text, yaml.BaseLoader)
    [job] = workflow["jobs"].values()
    assert (workflow["on"], workflow["permissions"]) == ("pull_request", {"contents": "read"})
    assert "permissions" not in job
    assert "secrets." not in text
    actions = [step["uses"].partition("@")[0] for step in job["steps"] if "uses" in step]
    assert [action for action in actions if "cache" in action] == ["actions/cache/restore"]


def test_the_schema_follows_the_model(lemmary):
    schema = json.loads(lemmary("schema"))
    assert tuple(schema["properties"]) == ItemFront.__struct_fields__
    assert sorted(schema["properties"]["kind"]["enum"]) == sorted(KINDS)
    assert schema["required"] == ["kind", "title"]
    settings = json.loads(lemmary("schema", "settings"))
    assert "no-check" in settings["properties"]["rules"]["propertyNames"]["enum"]


def test_a_new_item_of_each_kind_fails_only_for_its_empty_check(lemmary):
    lemmary("init", ".")
    for kind in KINDS:
        lemmary("new", kind, f"my-{kind}", "--topic", "sums")
    assessment = assess(Path("content"))
    assert sorted(finding.file for finding in assessment.diagnostics) == [
        f"items/my-{kind}.py" for kind in sorted(KINDS) if kind != "remark"
    ]
    assert all("TODO" in finding.message for finding in assessment.diagnostics)
    topic = assessment.library.topics["numbers/sums"]
    assert (len(topic.items), topic.examples[-1].target) == (9, "my-false-statement")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ex-ten-pins"], "already names"),
        (["Ex-Ten-Pins"], "already names"),
        (["sums"], "already names the topic"),
        (["lem-stray"], "lem-stray.py"),
        (["../lem-out"], "cannot be an id"),
        (["lem-a.md"], "cannot be an id"),
        (["lem-a", "--topic", "sum"], "Did you mean `sums`?"),
        (["lem-a", "--library", "nowhere"], "lemmary init"),
    ],
)
def test_a_refused_new_touches_nothing(lemmary, tmp_path, arguments, message):
    lemmary("init", ".")
    write(tmp_path, {"content/items/lem-stray.py": "mine"})
    before = contents(tmp_path)
    assert message in lemmary("new", "lemma", *arguments, code=1)
    assert contents(tmp_path) == before


def test_why_and_impact(lemmary):
    lemmary("init", ".")
    lemmary("new", "corollary", "cor-a")
    page = Path("content/items/cor-a.md")
    page.write_bytes(
        page.read_bytes().replace(b"title:", b"deps: [lem-triangular-formula]\ntitle:")
    )
    assert lemmary("why", "cor-a", "def-triangular-number").splitlines() == [
        "cor-a",
        "  rests on lem-triangular-formula  (content/items/cor-a.md:3)",
        "  rests on def-triangular-number  (content/items/lem-triangular-formula.md:9)",
    ]
    assert "but cor-a rests on" in lemmary("why", "def-triangular-number", "cor-a", code=1)
    assert lemmary("impact", "def-triangular-number").splitlines() == [
        "Directly:",
        "  ex-ten-pins",
        "  lem-triangular-formula",
        "Through those:",
        "  cor-a",
        "Resting on def-triangular-number: 3 items, 3 results.",
    ]
