"""An editable project, with its environment and its library inside its checkout."""

import json
import os
import py_compile
import site
import sysconfig
import venv
from pathlib import Path

import pytest

from lemmary.cache import PACKAGE
from lemmary.checks.confinement import protections
from lemmary.checks.installation import installation
from runner.making import LEMMARY, library, run
from support import write

PROJECT = {
    "pyproject.toml": "",
    ".git/config": "private",
    ".env": "private",
    "notes/plan.txt": "private",
    "single.py": "N = 1",
    "tools/__init__.py": "",
    "tools/deep/maths.py": "N = 2",
    "tools/table.txt": "3",
    "tools/.token": "private",
}
PRIVATE = [".git/config", ".env", "notes/plan.txt", "tools/.token", "content/items/uses.md"]
PRIVATE += ["pyproject.toml", "tools/link.txt", "linked.py"]


@pytest.fixture
def checkout(tmp_path):
    write(tmp_path, PROJECT)
    for link in "tools/link.txt", "linked.py":
        (tmp_path / link).symlink_to(tmp_path / ".env")
    venv.create(tmp_path / ".venv", symlinks=True)
    (packages,) = tmp_path.glob(".venv/lib/*/site-packages")
    paths = [sysconfig.get_path("purelib"), PACKAGE.parent, tmp_path]
    (packages / "project.pth").write_text("".join(f"{path}\n" for path in paths))
    return tmp_path


@pytest.fixture
def packages(checkout, monkeypatch):
    """The environment's site-packages, which this process now takes for its own."""
    (folder,) = checkout.glob(".venv/lib/*/site-packages")
    monkeypatch.setattr(site, "getsitepackages", lambda: [str(folder)])
    return folder


def check(checkout):
    done = run(checkout / ".venv/bin/python", *LEMMARY[1:], "check", "--format=json", cwd=checkout)
    return {id: entry["check"] for id, entry in json.loads(done.stdout)["items"].items()}


@pytest.mark.skipif(not protections().landlock, reason="needs Landlock")
def test_a_check_reads_the_modules_and_nothing_else_of_the_checkout(checkout):
    uses = """
        import single, tools.deep.maths
        from importlib.resources import files
        assert (single.N, tools.deep.maths.N) == (1, 2)
        assert files('tools').joinpath('table.txt').read_text() == '3'
    """
    pries = {f"p{n}": f"open({str(checkout / name)!r})" for n, name in enumerate(PRIVATE)}
    library(checkout / "content", uses=uses, lists=f"os.listdir({str(checkout)!r})", **pries)
    results = check(checkout)
    assert results.pop("uses")["failures"] == []
    assert all("PermissionError" in r["failures"][0]["message"] for r in results.values())

    module = checkout / "tools/deep/maths.py"
    py_compile.compile(module, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
    before = module.stat()
    module.write_text("N = 3")
    os.utime(module, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert check(checkout)["uses"]["failures"][0]["code"] == "false-assert"


@pytest.mark.parametrize(
    ("file", "matters"),
    [
        ("single.py", True),
        ("new.py", True),
        ("tools/deep/maths.py", True),
        ("tools/table.txt", True),
        ("{site}/numbers-2.0.dist-info/METADATA", True),
        (".env", False),
        (".git/HEAD", False),
        ("notes/plan.txt", False),
        ("content/items/a.md", False),
        ("tools/__pycache__/x.pyc", False),
    ],
)
def test_the_digest_follows_what_may_be_read(checkout, packages, file, matters):
    before = installation().digest()
    write(checkout, {file.format(site=packages): "changed"})
    assert (installation().digest() != before) == matters


def test_a_package_from_a_url_can_change_under_one_version(packages):
    write(packages, {"x-1.dist-info/direct_url.json": "{}", "x-1.dist-info/RECORD": "x.py,sha=A,1"})
    before = installation().digest()
    write(packages, {"x-1.dist-info/RECORD": "x.py,sha=B,1"})
    assert installation().digest() != before


def test_modules_behind_an_import_hook_count(tmp_path_factory, packages):
    other = write(tmp_path_factory.mktemp("other"), {"hooked/__init__.py": "", "lone.py": ""})
    mapping = {name: str(other / name) for name in ("hooked", "lone")}
    write(packages, {"__editable___other_1_finder.py": f"MAPPING = {mapping!r}"})
    readable = set(map(Path, installation().access().readable))
    assert {other / "hooked", other / "lone.py"} <= readable and other not in readable


def test_a_library_inside_a_package_stays_private(checkout, packages):
    library(checkout / "tools/content", a="pass")
    page = checkout / "tools/content/items/a.md"
    assert not any(page.is_relative_to(path) for path in installation().access().readable)
