"""docs/checks.md and the API stay together."""

import re
from pathlib import Path

import pytest

import lemmary
from checks.sources import job
from lemmary.checks.session import run_job

MANUAL = (Path(__file__).parents[2] / "docs/checks.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, flags=re.DOTALL)


def first_column(heading):
    section = MANUAL.split(f"## {heading}\n")[1].split("\n## ")[0]
    cells = re.findall(r"^\| (.*?) \|", section, flags=re.MULTILINE)
    return sorted(re.findall(r"`(.*?)`", " ".join(cells)))


def test_the_exports_are_the_documented_api():
    assert first_column("The API") == lemmary.__all__


def test_the_documented_failures_are_the_tested_ones():
    table = Path(__file__).with_name("failures.txt").read_text(encoding="utf-8")
    codes = set(re.findall(r"^=== .*? \| (\S+) \|", table, flags=re.MULTILINE))
    assert first_column("When a check fails") == sorted(codes)


def test_every_export_has_an_example():
    assert not [name for name in lemmary.__all__ if name not in re.findall(r"\w+", str(EXAMPLES))]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda text: re.findall(r"def (\w+)", text)[0])
def test_the_example_passes(example):
    used = {"def-square": "def of(x): return x * x"}
    result = run_job(job(example, used, [("", r"(a+b)^2\ge 4ab")]))
    assert result.passed, result.failures
