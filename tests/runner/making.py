"""Jobs and libraries for the runner's tests, and a look at the processes that they start."""

import json
import subprocess
import sys
import textwrap
import time

import psutil

from lemmary.checks.job import Code, Job
from lemmary.checks.results import Account, check_items
from lemmary.graph.dependencies import Dependencies
from lemmary.model.settings import Limits
from lemmary.reading.library import read_library
from support import item, write

LEMMARY = [sys.executable, "-c", "from lemmary.cli import main; main()"]
HANGS = "open('started', 'w').close()\nwhile True: time.sleep(0.05)"


def source(body="pass", top=""):
    """A file whose one check starts `body` on line 5 and then passes."""
    lines = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
    head = f"from lemmary import check, use\nimport os, sys, time; {top}\n@check\ndef it():\n"
    return f"{head}{lines}\n    assert len('ab') == 2\n"


def job(body="pass", top="", data=None, **limits):
    code = {"a": Code("items/a.py", source(body, top))}
    return Job("a", "items/a.md", code, (), (), data or {}, Limits(**limits))


def library(root, **bodies):
    pages = {f"items/{id}.md": item() for id in bodies}
    return write(root, pages | {f"items/{id}.py": source(body) for id, body in bodies.items()})


def read(root):
    found, _ = read_library(root)
    return found, Dependencies(found)


def checked(root, **options):
    """The results for a whole library, and how many checks ran."""
    found, graph = read(root)
    account = Account()
    return check_items(found, graph, found.items, account=account, **options), account.ran


def statuses(output):
    return {id: entry["status"] for id, entry in json.loads(output)["items"].items()}


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
