import itertools
import os
import signal
import subprocess
import sys
from contextlib import closing

import psutil
import pytest
from msgspec.structs import replace

from lemmary.checks.job import Code
from lemmary.checks.processes import child, slot
from lemmary.checks.runner import Runner, run_jobs
from runner.making import HANGS, LEMMARY, eventually, gone, job, library

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this")

ENDINGS = {
    "hang": ("while True: pass", {"check_seconds": 0.3}, "check-timeout", "after 0.3 s"),
    "exit": ("os._exit(0)", {}, "check-crash", "before it had finished"),
    "crash": ("import ctypes; ctypes.string_at(0)", {}, "check-crash", "SIGSEGV"),
    "flood": ("while True: print('x' * 999)", {"check_output_kb": 8}, "check-output", "8 KB"),
    "burst": ("print('x' * 9000)", {"check_output_kb": 8}, "check-output", "8 KB"),
    "files": (
        "for n in range(10**9): open(str(n), 'wb').write(bytes(2**20)); time.sleep(0.001)",
        {"check_memory_mb": 20},
        "check-disk",
        "20 MB",
    ),
}


@pytest.mark.parametrize("name", ENDINGS)
def test_a_bad_ending_names_its_cause_and_spares_the_next_job(runner, name):
    body, limits, code, cause = ENDINGS[name]
    result = runner.run(job(body, **limits))
    (failure,) = result.failures
    assert (failure.code, failure.item, failure.file) == (code, "a", "items/a.py")
    assert cause in failure.message
    assert len(result.output) <= 8 << 10
    assert runner.run(job("assert os.listdir() == []")).passed


@pytest.mark.parametrize("name", ["hang", "crash"])
def test_a_hang_or_crash_gives_its_line(runner, name):
    body, limits, *_ = ENDINGS[name]
    assert runner.run(job(body, **limits)).failures[0].line == 5


def test_a_check_cannot_outstay_its_time_by_ignoring_signals(runner):
    body = """
        import signal
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        time.sleep(600)
    """
    assert runner.run(job(body, check_seconds=0.2)).failures[0].code == "check-timeout"


@linux
def test_memory_is_capped(runner):
    assert runner.run(job("b = bytes(20 << 20)", check_memory_mb=100)).passed
    result = runner.run(job("b = bytes(200 << 20)", check_memory_mb=100))
    assert result.failures[0].code == "check-memory"


def test_output_is_kept_and_made_harmless(runner):
    result = runner.run(job(r"print('out'); os.write(2, b'\x1b[2Jerr\xff')"))
    assert result.passed and result.seconds > 0
    assert result.output == "out\n[2Jerr\ufffd"


def test_data_lies_beside_the_code(runner):
    body = "assert Path(__file__).with_suffix('.csv').read_text() == '1,2'"
    assert runner.run(job(body, "from pathlib import Path", {"items/a.csv": b"1,2"})).passed


def test_nothing_passes_from_one_job_to_the_next(runner):
    first = """
        import math
        math.pi = 3
        os.environ['LEFT'] = 'over'
        os.mkdir('locked', 0o500)
        os.symlink('/', 'root')
        for _ in range(1050):
            os.mkdir('d'); os.chdir('d')
    """
    assert runner.run(job(first)).passed
    second = "import math\nassert math.pi > 3 and 'LEFT' not in os.environ and os.listdir() == []"
    assert runner.run(job(second)).passed


@pytest.mark.parametrize(
    "forged",
    [
        "b'garbage'",
        "__import__('pickle').dumps(print)",
        "encode({'runs': []})",
        "encode({'runs': [{'name': 'it', 'line': 1, 'steps': [], 'passed': False}]})",
        "encode({'runs': [{'name': 'it', 'line': 1, 'steps': [], 'passed': True}],"
        " 'relations': [{'formula': 9, 'line': 1, 'tex': '', 'state': 'confirmed'}]})",
        "encode({'failures': [{'file': '../x', 'line': 1, 'code': 'c', 'message': '',"
        " 'severity': 'warning', 'item': 'other'}]})",
    ],
)
def test_a_malformed_result_fails_its_own_item(runner, forged):
    body = f"os.write = lambda fd, _, write=os.write: write(fd, {forged})"
    result = runner.run(job(body, "from msgspec.msgpack import encode"))
    assert [(d.file, d.item, d.severity) for d in result.failures] == [("items/a.py", "a", "error")]


def test_the_callers_environment_stays_behind(monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    monkeypatch.setenv("A_TOKEN", "secret")
    body = "assert __debug__ and 'A_TOKEN' not in os.environ\nprint(hash('a'))"
    first, second = (result for _, result in run_jobs([job(body)] * 2, workers=2))
    assert first.passed and first.output == second.output


def test_heavy_modules_are_loaded_only_for_jobs_that_name_them():
    jobs = [job("print('num' + 'py' in sys.modules)"), job("print('numpy' in sys.modules)")]
    assert [result.output for _, result in run_jobs(jobs, workers=1)] == ["False\n", "True\n"]


def test_the_rehearsal_passes(monkeypatch):
    import numpy  # noqa: F401

    results, run_job = [], child.run_job
    monkeypatch.setattr(child, "run_job", lambda job: results.append(run_job(job)))
    child.rehearse()
    assert results[0].passed and len(results[0].runs) == 2


def test_jobs_are_drawn_lazily_and_keep_their_positions():
    before = set(psutil.Process().children())
    endless = (job(f"print({n})") for n in itertools.count())
    with closing(run_jobs(endless)) as finished:
        seen = dict(itertools.islice(finished, 12))
    assert all(result.output == f"{index}\n" for index, result in seen.items())
    assert set(psutil.Process().children()) <= before


def test_a_lost_template_is_replaced():
    before = set(psutil.Process().children())
    with closing(Runner()) as runner:
        assert runner.run(job()).passed
        (template,) = set(psutil.Process().children()) - before
        template.kill()
        assert runner.run(job()).failures[0].code == "check-not-run"
        assert runner.run(job()).passed


def test_without_fork_each_job_gets_a_new_process(monkeypatch):
    monkeypatch.setattr(slot, "CAN_FORK", False)
    jobs = [
        job("print(open('items/a.txt').read())", data={"items/a.txt": b"hello"}),
        job("os._exit(0)"),
        job("time.sleep(600)", check_seconds=0.5),
        replace(job(), code={"a": Code("items/a.py", "")}),
    ]
    results = dict(run_jobs(jobs))
    assert results[0].passed and results[0].output == "hello\n"
    codes = [results[index].failures[0].code for index in (1, 2, 3)]
    assert codes == ["check-crash", "check-timeout", "empty-check-file"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=str)
def test_stopping_the_caller_stops_everything(tmp_path, number):
    root, scratch = library(tmp_path / "content", a=HANGS, b=HANGS, c=HANGS), tmp_path / "tmp"
    scratch.mkdir()
    with subprocess.Popen(
        [*LEMMARY, "check", "--library", root],
        env=os.environ | {"TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as caller:
        try:
            eventually(lambda: list(scratch.glob("*/work/started")))
            family = psutil.Process(caller.pid).children(recursive=True)
            caller.send_signal(number)
            assert b"Traceback" not in caller.communicate(timeout=30)[1]
        finally:
            caller.kill()
    assert caller.returncode != 0 and len(family) >= 2
    eventually(lambda: all(map(gone, family)))
    eventually(lambda: not list(scratch.glob("*/work/started")))
