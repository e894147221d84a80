import sys
from xml.etree import ElementTree

import pytest

from runner.making import library, run, source
from support import item, write

TWO = """
    from lemmary import check

    @check
    def holds():
        assert len("a") == 1

    @check("1.1")
    def breaks():
        local = 41
        assert local == 42
"""


def pytest_in(folder, *arguments, **options):
    (folder / "pytest.ini").write_text("[pytest]\n")
    plugins = ["--disable-plugin-autoload", "-p", "pytest_lemmary", "-p", "no:cacheprovider"]
    return run(sys.executable, "-m", "pytest", *plugins, *arguments, cwd=folder, **options)


@pytest.fixture
def project(tmp_path):
    return write(tmp_path, {"content/items/two.md": item(), "content/items/two.py": TWO})


def test_each_check_is_a_test_and_no_failure_is_lost(project):
    hidden = source() + "def late():\n    assert len('a') == 2\ncheck(late)\n"
    library(project / "content", exits="os._exit(0)", lost="use('nothing')", empty="", hidden="")
    files = {"empty.py": "", "hidden.py": hidden, "orphan.py": source()}
    write(project / "content/items", files)
    done = pytest_in(project, "content", "--junitxml=report.xml")
    cases = ElementTree.parse(project / "report.xml").iter("testcase")
    failed = {f"{c.get('classname')}:{c.get('name')}": c.find("failure") is not None for c in cases}
    assert {name.removeprefix("content.items."): bad for name, bad in failed.items()} == {
        "two:holds": False,
        "two:breaks": True,
        "exits:it": True,
        "lost:it": True,
        "empty:empty": True,
        "hidden:it": True,
        "orphan:it": True,
    }
    assert "content/items/two.py:10" in done.stdout and "Checks are " in done.stdout


def test_k_selects_a_check(project):
    assert "1 passed, 1 deselected" in pytest_in(project, "content", "-k", "holds").stdout


def test_nothing_under_items_is_imported_by_pytest(project):
    trap = f"open({str(project / 'imported')!r}, 'w')\n"
    names = ["test_x.py", "__init__.py", "two/test_data.py", "two/__init__.py"]
    write(project / "content/items", dict.fromkeys(names, trap) | {"test_x.md": item()})
    write(project / "content/items", {"two/test_doc.txt": f">>> {trap}"})
    done = pytest_in(project, "content", "content/items/test_x.py", "--doctest-modules", "--co")
    assert "<CheckFile test_x.py>" in done.stdout and "<Module" not in done.stdout
    assert "Doctest" not in done.stdout and "<Package" not in done.stdout
    assert not (project / "imported").exists()


def test_other_projects_are_left_alone(tmp_path):
    test = "import sys\ndef test_it(): assert 'lemmary' not in sys.modules"
    write(tmp_path, {"items/test_mine.py": test, "items/README.md": "# Items"})
    assert "1 passed" in pytest_in(tmp_path).stdout


def test_pdb_opens_in_the_failing_check(project):
    arguments = "content/items/two.py::breaks", "--lemmary-unconfined", "--pdb"
    done = pytest_in(project, *arguments, input="p local + 1000\ncontinue\n")
    assert "1041" in done.stdout and "-> assert local == 42" in done.stdout
    assert "NOT confined" in done.stdout and done.returncode == 1
