import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")


def printed(code, **options):
    """pytest's own threads would rule out a fork."""
    source = f"import os\nfrom lemmary.parallel import *\nme = os.getpid()\n{code}"
    return subprocess.run(
        [sys.executable, "-c", source], capture_output=True, text=True, timeout=20, **options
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


@pytest.mark.parametrize("apart", [False, True])
@pytest.mark.parametrize("tasks", [0, 1, 7, 5000])
def test_batches_come_back_whole_and_in_order(tasks, apart):
    run = printed(f"print(sum(spread(list, range({tasks}), 2, 500, {apart})(), []))")
    assert run.stdout == f"{list(range(tasks))}\n"


def test_work_apart_is_never_the_callers():
    run = printed("print(me in spread(lambda _: os.getpid(), range(50), 1, 9, apart=True)())")
    assert run.stdout == "False\n"


def test_no_batch_is_lost_with_a_fork():
    work = "lambda batch: os._exit(1) if 3 in batch and os.getpid() != me else batch"
    run = printed(f"print(sum(spread({work}, range(40), 1, 9, apart=True)(), []))")
    assert run.stdout == f"{list(range(40))}\n"


def test_ctrl_c_ends_a_fork_before_any_library_can_speak_of_it():
    run = printed(
        "def work():\n"
        "    try: os.getpid() == me or signal.raise_signal(signal.SIGINT)\n"
        "    except KeyboardInterrupt: print('noise', flush=True)\n"
        "print(meanwhile(work)())"
    )
    assert (run.stdout, run.stderr) == ("None\n", "")


def test_labelled_work_shows_a_bar_on_a_terminal_and_nothing_in_a_log():
    import pty

    code = (
        "import lemmary.progress\nlemmary.progress.PATIENCE_SECONDS = 0\n"
        "spread(list, range(40), 40, label='Sorting')()"
    )
    assert printed(code).stderr == ""
    screen, terminal = pty.openpty()
    printed(f"os.environ['TERM'] = 'xterm'\nos.dup2({terminal}, 2)\n{code}", pass_fds=[terminal])
    os.close(terminal)
    with open(screen, "rb", buffering=0) as shown:
        assert b"Sorting" in shown.read(1 << 16)
