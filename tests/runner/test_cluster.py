import os
import socket
import subprocess
import sys
from contextlib import ExitStack, closing

import psutil
import pytest

from lemmary.checks import cluster
from lemmary.checks.cluster import Cluster
from lemmary.checks.confinement import describe
from lemmary.checks.jobs import CannotCheck
from runner.making import LEMMARY, eventually, gone, job, library, statuses
from support import write

distributed = pytest.importorskip("distributed")
PRIVATE = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def local_cluster():
    local = distributed.LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )
    with local:
        yield local


@pytest.fixture
def scheduler(local_cluster):
    return local_cluster.scheduler_address


def test_a_worker_dies_in_mid_run_and_nothing_is_lost(tmp_path, scheduler):
    # Each check waits for the gate, so the kill is sure to land on a running one.
    gate = tmp_path / "gate"
    wait = (
        f"open('started', 'w').close()\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.02)"
    )
    bodies = {f"i{n}": f"{wait}\nassert int(open('items/i{n}.txt').read()) > 0" for n in range(12)}
    root = library(tmp_path / "content", **bodies)
    write(root, {f"items/i{n}.txt": str(n % 4) for n in range(12)})

    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, text=True, **options))
            stack.callback(process.kill)
            return process

        workers = []
        for name in "one", "two":
            (home := tmp_path / name).mkdir()
            worker = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler, *PRIVATE]
            env = os.environ | {"TMPDIR": str(home)}
            workers.append(start(*worker, "--no-nanny", "--nthreads=1", cwd=home, env=env))
        with distributed.Client(scheduler, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        command = [*LEMMARY, "check", "--library", root, "--format=json", "--scheduler", scheduler]
        caller = start(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        eventually(lambda: len(list(tmp_path.glob("*/*/work/started"))) == 2, 120)
        orphans = psutil.Process(workers[0].pid).children(recursive=True)
        workers[0].kill()
        eventually(lambda: all(map(gone, orphans)))
        gate.touch()
        output, errors = caller.communicate(timeout=120)

    assert len(orphans) == 2
    assert statuses(output) == {f"i{n}": "checked" if n % 4 else "failing" for n in range(12)}
    assert "check-not-run" not in output
    assert f"On {scheduler}: {describe()}\nRan 12 checks, reused 0." in errors


def test_a_cluster_without_workers_is_an_error(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_PATIENCE_SECONDS", 0.2)
    with pytest.raises(CannotCheck, match="no worker"):
        list(Cluster(scheduler).execute([job()]))


def test_losing_the_scheduler_is_an_error(local_cluster, monkeypatch):
    monkeypatch.setattr(cluster, "SCHEDULER_PATIENCE_SECONDS", 2)

    def jobs():
        yield job()
        local_cluster.close()
        yield job()

    with pytest.raises(CannotCheck, match="was lost"):
        list(Cluster(local_cluster.scheduler_address).execute(jobs()))


def test_an_absent_scheduler_is_an_error(monkeypatch):
    monkeypatch.setattr(cluster, "SCHEDULER_PATIENCE_SECONDS", 0.2)
    with closing(socket.socket()) as deaf, pytest.raises(CannotCheck, match="No scheduler"):
        deaf.bind(("127.0.0.1", 0))
        list(Cluster(f"tcp://127.0.0.1:{deaf.getsockname()[1]}").execute([job()]))


def test_a_worker_refuses_another_version_of_lemmary():
    with pytest.raises(CannotCheck, match="another version"):
        cluster._run_on_worker(b"", "other")
