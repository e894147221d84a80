import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")


def printed(code):
    """pytest's own threads would rule out a fork."""
    source = f"import os\nfrom lemmary.parallel import *\nme = os.getpid()\n{code}"
    return subprocess.run(
        [sys.executable, "-c", source], capture_output=True, text=True, timeout=20
    )


def test_work_meanwhile_runs_in_a_fork_and_leaves_the_caller_fit_to_fork():
    run = printed("result = meanwhile(os.getpid)\nprint(can_fork(), result() != me)")
    assert run.stdout == "True True\n"


def test_the_caller_takes_over_from_a_fork_that_died():
    run = printed("print(meanwhile(lambda: os.getpid() == me or os._exit(1))())")
    assert run.stdout == "True\n"


def test_a_fault_is_reported_once():
    assert printed("meanwhile(lambda: 1 / 0)()").stderr.count("Traceback") == 1


def test_a_fork_does_not_wait_for_a_caller_that_was_killed():
    """It holds standard output, so the run ends only when the fork does."""
    run = printed("result = meanwhile(lambda: bytes(1 << 22))\nos.kill(me, 9)")
    assert (run.returncode, run.stderr) == (-9, "")
