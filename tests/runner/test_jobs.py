import pytest

from lemmary.checks import jobs
from lemmary.checks.jobs import Unrunnable, job_for
from runner.making import checked, read, source
from support import item, write

CHAIN = {
    "items/base.md": item(aliases="[old-base]"),
    "items/base.py": source(top="N = 7"),
    "items/bare.md": item(),
    "items/middle.md": item(deps="[base, bare]"),
    "items/middle.py": source(top="base = use('old-base')"),
    "items/stranger.md": item(),
    "items/stranger.py": source(),
    "items/top.md": item(deps="[middle]"),
}


def top_job(root, code, more=()):
    return job_for(*read(write(root, CHAIN | {"items/top.py": code} | dict(more))), "top")


def test_used_code_comes_along_at_any_depth_and_under_aliases(tmp_path):
    code = source("assert use('middle').base is use('base')\nassert use('base').N == 7")
    assert set(top_job(tmp_path, code).code) == {"top", "middle", "base", "old-base"}
    assert checked(tmp_path)[0]["top"].passed


@pytest.mark.parametrize(
    "code",
    [
        "import lemmary\nlemmary.use('base')",
        "import lemmary as lm\nlm.use('base')",
        "from lemmary import use as take\ntake(item='base')",
        "from lemmary import *\ndef f(): return use('base')",
    ],
)
def test_use_is_found_however_it_was_imported(tmp_path, code):
    assert top_job(tmp_path, code).code["top"].uses == ("base",)


def test_other_functions_named_use_are_left_alone(tmp_path):
    code = "import matplotlib\nmatplotlib.use('agg')\ndef use(x): pass\nuse(1)"
    assert top_job(tmp_path, code).code["top"].uses == ()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("use('stranger')", "top does not rest on stranger"),
        ("use('midle')", "middle"),
        ("use('bare')", "bare has no .py file"),
        ("use('top')", "cannot use itself"),
        ("use('ba' + 'se')", "written out in quotes"),
        ("use()", "written out in quotes"),
    ],
)
def test_a_bad_use_fails_at_its_line(tmp_path, call, cause):
    with pytest.raises(Unrunnable) as caught:
        top_job(tmp_path, source(call))
    found = caught.value.diagnostic
    assert (found.file, found.line, found.code, found.item) == ("items/top.py", 5, "bad-use", "top")
    assert cause in found.message


def test_used_code_may_use_only_its_own_ancestors(tmp_path):
    more = {"items/base.py": source(top="use('middle')")}
    with pytest.raises(Unrunnable) as caught:
        top_job(tmp_path, source("use('base')"), more)
    assert (caught.value.diagnostic.file, caught.value.diagnostic.item) == ("items/base.py", "top")


def test_a_job_holds_its_own_data_only(tmp_path):
    files = {"items/top.csv": b"1", "items/top/deep/x.bin": b"\0", "items/base.csv": b"2"}
    data = top_job(tmp_path, source("use('base')"), files).data
    assert data == {"items/top.csv": b"1", "items/top/deep/x.bin": b"\0"}


def test_data_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "DATA_LIMIT_MB", 1)
    with pytest.raises(Unrunnable, match="exceed 1 MB"):
        top_job(tmp_path, source(), {f"items/top.{n}": bytes(600_000) for n in "xy"})


@pytest.mark.parametrize("code", [b"use(\n", b"\xff use", b"use" + b"+1" * 10**5], ids=len)
def test_unreadable_code_fails_its_item_and_no_other(tmp_path, code):
    results, _ = checked(write(tmp_path, CHAIN | {"items/top.py": code}))
    assert [id for id in results if not results[id].passed] == ["top"]
    assert results["top"].failures[0].file == "items/top.py"


def test_string_literals_reach_the_check_as_written(tmp_path):
    code = "text = '''e\u0301\u200b \n'''\n"
    saved = code.replace("\n", "\r\n").encode("utf-8-sig")
    assert top_job(tmp_path, saved).code["top"].source == code
