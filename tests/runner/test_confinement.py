"""Every target here is a file, a listener or a process that the test itself has made."""

import os
import socket
import struct
import subprocess

import psutil
import pytest

from lemmary.checks.commands import run_confined
from lemmary.checks.confinement import Protections, describe, protections
from runner.making import eventually, gone, job
from support import program

ACTIVE = protections()
pytestmark = pytest.mark.skipif(
    not (ACTIVE.landlock and ACTIVE.seccomp), reason="needs Landlock and seccomp"
)


def refused(result):
    return not result.passed and "PermissionError" in result.failures[0].message


@pytest.mark.parametrize(
    "attempt",
    [
        "open(FILE).read()",
        "os.listdir(FOLDER)",
        "open(FILE, 'a').write('x')",
        "open(FOLDER + '/new', 'w')",
        "os.open(FILE, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(FILE, 0)",
        "os.remove(FILE)",
        "os.rename(FILE, 'mine')",
        "os.symlink(FILE, 'link'); open('link').read()",
        "os.chmod(FILE, 0o777)",
        "os.chown(FILE, os.getuid(), os.getgid())",
        "os.utime(FILE, (0, 0))",
        "os.setxattr(FILE, 'user.note', b'x')",
        "os.mkdir(FOLDER + '/new')",
        "os.listdir('..')",
    ],
)
def test_other_files_are_out_of_reach(runner, tmp_path, attempt):
    file = tmp_path / "private.txt"
    file.write_text("private")
    before = file.stat()
    assert refused(runner.run(job(attempt, f"FILE, FOLDER = {str(file)!r}, {str(tmp_path)!r}")))
    assert list(tmp_path.iterdir()) == [file] and file.stat().st_ctime_ns == before.st_ctime_ns


def test_a_hard_link_does_not_bring_a_file_within_reach(runner, tmp_path):
    (file := tmp_path / "private.txt").write_text("private")
    result = runner.run(job(f"os.link({str(file)!r}, 'mine'); print(open('mine').read())"))
    assert not result.passed and not result.output


@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
def test_no_socket_opens(runner, tmp_path, monkeypatch, family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as listener:
        monkeypatch.chdir(tmp_path)
        listener.bind(("127.0.0.1", 0) if family == "AF_INET" else "s")
        address = listener.getsockname() if family == "AF_INET" else str(tmp_path / "s")
        if kind == "SOCK_STREAM":
            listener.listen()
        body = f"s = socket.socket(socket.{family}, socket.{kind}); s.connect({address!r})"
        assert refused(runner.run(job(body, "import socket")))
        if (family, kind) == ("AF_UNIX", "SOCK_DGRAM"):
            body = f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {address!r})"
            assert refused(runner.run(job(body, "import socket")))


@pytest.mark.parametrize(
    "attempt",
    [
        "os.kill(PID, 9)",
        "os.pidfd_open(PID)",
        "open(f'/proc/{PID}/environ').read()",
        "import resource; resource.prlimit(PID, resource.RLIMIT_NOFILE, (0, 0))",
        "os.setpriority(os.PRIO_PROCESS, PID, 19)",
        "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, PID)",
        "os.fork()",
        "os.setsid()",
        "import subprocess; subprocess.run([sys.executable, '-c', ''])",
        "os.execv(sys.executable, ['python', '-c', ''])",
    ],
)
def test_other_processes_are_out_of_reach(runner, attempt):
    with subprocess.Popen([program("cat")], stdin=subprocess.PIPE) as bystander:
        assert refused(runner.run(job(attempt, f"PID = {bystander.pid}")))
        assert bystander.poll() is None


def test_limits_cannot_be_raised(runner):
    body = "import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))"
    assert "not allowed to raise" in runner.run(job(body)).failures[0].message


def test_a_check_holds_no_descriptor_of_the_template(runner):
    body = """
        import stat
        for fd in range(3, 256):
            try: print(stat.S_ISREG(os.fstat(fd).st_mode))
            except OSError: pass
    """
    assert runner.run(job(body)).output.split() == ["True", "True"]  # Its result and its trace.


ORDINARY = {
    "files": "import tempfile, shutil\nd = tempfile.mkdtemp()\nopen(d + '/x', 'w').close()\n"
    "shutil.copyfile(d + '/x', 'y'); os.rename('y', d + '/z'); shutil.rmtree(d)",
    "threads": "from concurrent.futures import ThreadPoolExecutor as P\n"
    "assert list(P(4).map(abs, [-1, -2])) == [1, 2]",
    "asyncio": "import asyncio; asyncio.run(asyncio.sleep(0))",
    "standard library": "import decimal, sqlite3, ssl, lzma, statistics, uuid, csv",
    "numpy": "import numpy as np; np.testing.assert_allclose(np.linalg.det(np.eye(99)), 1)",
    "sympy": "import sympy; assert sympy.simplify('sin(x)**2 + cos(x)**2') == 1",
    "z3": "import z3; s = z3.Solver(); s.set(timeout=60_000); s.add(z3.Int('x') > 1)\n"
    "assert s.check() == z3.sat",
    "hypothesis": "from hypothesis import find, strategies as st\n"
    "assert find(st.integers(), lambda n: n > 9) == 10",
    "matplotlib": "import matplotlib.pyplot as p; p.title('$x^2$'); p.savefig('a.svg')",
}


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_work_goes_on(runner, name):
    result = runner.run(job(ORDINARY[name]))
    assert result.passed, result.failures
    assert not result.output


@pytest.mark.parametrize("machine", ["x86_64", "aarch64"])
@pytest.mark.parametrize("programs", [False, True])
def test_the_filter_allows_only_listed_calls_on_each_machine(monkeypatch, machine, programs):
    from lemmary.checks.confinement import seccomp
    from lemmary.checks.confinement.system_calls import GUARDED, HARMLESS, MACHINES

    column, audit = MACHINES[machine]
    rows = (HARMLESS | GUARDED).items()
    numbers = {name: row[column] for name, row in rows if row[column] is not None}
    monkeypatch.setattr(seccomp, "_numbers", lambda: numbers)
    monkeypatch.setattr(os, "uname", lambda: os.uname_result(["", "", "", "", machine]))
    steps = list(struct.iter_unpack("HBBI", seccomp.compile_filter(programs=programs)))

    def allows(number, audit=audit):
        data, at, held = struct.pack("II8x6Q", number, audit, *[7] * 6), 0, 0
        while (step := steps[at])[0] != 0x06:
            code, then, otherwise, value = step
            if code == 0x20:
                (held,) = struct.unpack_from("I", data, value)
            elif code == 0x54:
                held &= value
            else:
                at += then if (held == value if code == 0x15 else held >= value) else otherwise
            at += 1
        return step[3] == 0x7FFF0000

    names = [*HARMLESS, "open", "openat", *(["clone", "fork", "vfork", "execve"] * programs)]
    assert len(set(numbers.values())) == len(numbers)
    assert set(filter(allows, range(600))) == {numbers[n] for n in names if n in numbers}
    assert not allows(numbers["read"] | 0x40000000) and not allows(numbers["read"], 0x40000003)


def test_the_line_says_what_is_not_confined():
    assert "NOT" not in describe() and f"ABI {ACTIVE.landlock}" in describe()
    assert "NOT confined: files" in describe(Protections(0, True))
    assert "NOT confined: sockets" in describe(Protections(3, False))
    assert "NOT confined on this system" in describe(Protections())


def test_a_command_reads_what_it_was_given_and_writes_its_folder(tmp_path):
    for name in "work", "given", "private":
        (tmp_path / name).mkdir()
        (tmp_path / name / "file").write_text(name)
    script = 'read a < ../given/file; echo "$a $WORD" > made; read b < ../private/file; exit 3'
    outcome = run_confined(
        [program("sh"), "-c", script],
        tmp_path / "work",
        readable=[tmp_path / "given"],
        environment={"WORD": "word"},
    )
    assert (tmp_path / "work/made").read_text() == "given word\n"
    assert outcome.problem == "exited with status 3" and "Permission denied" in outcome.output


def test_a_command_that_hangs_is_stopped_with_all_that_it_started(tmp_path):
    sleep, setsid = program("sleep"), program("setsid")
    script = f"{setsid} {sleep} 600 & echo $! > pids; {sleep} 600 & echo $! >> pids; wait"
    outcome = run_confined(
        [program("sh"), "-c", script], tmp_path, readable=[sleep, setsid], seconds=0.5
    )
    assert outcome.problem.startswith("timed out after 0.5 s")
    assert "Operation not permitted" in outcome.output
    pids = [int(pid) for pid in (tmp_path / "pids").read_text().split()]
    eventually(lambda: all(gone(p) for p in psutil.process_iter() if p.pid in pids))


def test_a_missing_program_is_a_problem_and_no_exception(tmp_path):
    outcome = run_confined([tmp_path / "absent"], tmp_path)
    assert outcome.problem and "No such file" in outcome.output
