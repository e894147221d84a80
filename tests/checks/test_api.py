"""What passing checks earn. The ways to fail are in test_failures.py."""

import subprocess
import sys

import pytest

from checks.sources import body, job
from lemmary.checks.runner import run_jobs
from lemmary.checks.session import run_job
from lemmary.model.evidence import Binding, Table

SQUARE = [("1.1", "n^2 = 9"), ("2.1", r"n^2 \ge n")]
ASSERTED = ("asserted",), {}


def passing(source, **more):
    result = run_job(job(source, **more))
    assert not result.failures, result.failures[0].message
    assert result.passed
    return result


def only_run(source, **more):
    (run,) = passing(body(source), **more).runs
    return run


def exhaustive(count):
    return ("exhaustive",), {"exhaustive": count}


def sampled(count):
    return ("sampled",), {"sampled": count}


EARNED = {
    "assert 2**32 + 1 == 641 * 6700417": ASSERTED,
    "import numpy as np\nnp.testing.assert_allclose(0.1 + 0.2, 0.3)": ASSERTED,
    "import pytest\nwith pytest.raises(ValueError): int('x')": ASSERTED,
    "for a, b in grid(a=range(3), b=range(4)): assert a + b < 6": exhaustive(12),
    "for a, b in grid(a=range(3), b=range(3), where=lambda b, a: a < b): assert b > a": exhaustive(
        3
    ),
    "for n in grid(n=[1, 2, 2, 1]): assert n > 0": exhaustive(2),
    "for v in grid(v=[[1], [2], [1]]): assert v[0] > 0": exhaustive(2),
    "for n in grid(n=[1]): assert n > 0": ASSERTED,
    "for a in grid(a=[1, 2]):\n assert a > 0\n for b in grid(b=range(a)): assert b < a": exhaustive(
        3
    ),
    "for n in grid(n=range(3)): assert all(k < n for k in range(n))": exhaustive(3),
    "for x in grid(x=[0.5, 1]): assert int(x) < 2": sampled(2),
    "for v in grid(v=[(1, 0.5), (1, 2)]): assert v[0] == 1": sampled(2),
    "for n in grid(n=range(3)): assert n / 2 < 2": sampled(3),
    "for n in grid(n=range(3)): assert all(k / 2 < 2 for k in range(n + 1))": sampled(3),
    "import math\nfor n in grid(n=[1, 4]): assert math.isclose(math.sqrt(n) ** 2, n)": sampled(2),
    "import numpy as np\nfor n in grid(n=[1, 4]): assert (np.ones(2) * n > 0).all()": sampled(2),
    "import sympy\nfor n in grid(n=[1, 4]): assert sympy.Float(n) > 0": sampled(2),
    "import sympy\nfor n in grid(n=[2, 3]): assert sympy.sqrt(n) > 1": exhaustive(2),
    "for n in grid(n=range(3)):\n small = n / 2 < 2\n assert small": sampled(3),
    "def small(n): return not n > 2.5\nfor n in grid(n=range(3)): assert small(n)": sampled(3),
    "def small(n): return n < 3\nfor n in grid(n=range(3)): assert small(n)": exhaustive(3),
    "for rng in draws(7): assert rng.integers(5) < 5": sampled(7),
    "for rng in draws(2):\n for n in grid(n=[5, 6]): assert rng.integers(5) < n": sampled(4),
    "for n in grid(n=[5, 6]):\n for rng in draws(2): assert rng.integers(5) < n": sampled(4),
    "with refute('small'):\n for n in grid(n=range(9)): assert n < 5": ASSERTED,
    "for n in grid(n=range(9)):\n with refute('small'): assert n < 5": ASSERTED,
    "from sympy.abc import x\nidentity((x + 1) ** 2, x * x + 2 * x + 1)": (("symbolic",), {}),
    "identity(1 + 1, 2)": ASSERTED,
    "import z3\nx = z3.Real('x')\nprove(x * x > 0, given=[x != 0])": (("symbolic",), {}),
    "import z3\nx = z3.Real('x')\nprove(x > 0, given=[x > 0])": ASSERTED,
    "import z3\nprove(z3.IntVal(1) < 2)": ASSERTED,
    "from sympy.abc import x\nfor rng in draws(2): identity(x + rng.integers(1), x)": sampled(2),
    "from sympy.abc import x\nfor k in 2, 1:\n with refute('v'): identity(x**k, x)": ASSERTED,
    "for a, _ in grid(pair=[(1, 2), (3, 4)]): assert a > 0": exhaustive(2),
    "confirm({'n': 3})": (("exact",), {}),
    "confirm({'n': 3})\nassert 0.1 + 0.2 > 0.3": (("exact",), {}),
    "for n in grid(n=[3, -3]):\n confirm({'n': n})\n assert n / 2 < 2": exhaustive(2),
    "for rng in draws(2): confirm({'n': int(rng.choice([3, -3]))})": sampled(2),
}


@pytest.mark.parametrize("source", EARNED)
def test_the_class_of_evidence_is_earned(source):
    run = only_run(source, formulas=SQUARE)
    assert (run.grades, run.cases) == EARNED[source]


@pytest.mark.parametrize(
    "test",
    [
        "(total := 1 + 2) == 3 and total > 2",
        "1 + 1 == 2 or 1 // 0 == 1",
        "not 2 + 1 < 2 < 1 // 0",
        "any(1 // n == 1 for n in (1, 0))",
        "all(all(a * b >= 0 for b in range(2)) for a in range(2))",
        "isinstance(*(1, int))",
        "sympy.sqrt(2) != 1",
        "sympy.Symbol('x', positive=True) != 0",
        "sympy.eye(2) != sympy.zeros(2)",
        "sympy.eye(2) != sympy.eye(3)",
        "sympy.Integer(1) != 'one'",
        "np.allclose(1e-17, 0)",
        "np.all(np.eye(2) >= 0, axis=None)",
    ],
)
def test_an_assert_keeps_its_meaning(test):
    assert only_run(f"import sympy, numpy as np\nassert {test}, 1 // 0").passed


def test_identities_of_matrices_and_functions():
    source = """
        from sympy import Matrix, cos, eye, log, sin, sqrt, symbols
        a, b = symbols("a b", positive=True)
        u = Matrix([a, b])
        identity((eye(2) + u * u.T).inv(), eye(2) - u * u.T / (1 + u.dot(u)))
        identity(log(a * b), log(a) + log(b))
        identity(sin(a) ** 2, 1 - cos(a) ** 2)
        identity(sqrt(a**2), a)
    """
    assert only_run(source).grades == ("symbolic",)


def test_a_sample_counts_the_cases_that_it_kept():
    source = """
        from hypothesis import assume, example, strategies as st
        @check
        @sample(n=st.integers(), cases=20)
        @example(n=123456)
        def even(n):
            assume(n % 2 == 0)
            require("the example", n == 123456)
            assert n * n % 4 == 0
    """
    (run,) = passing(source).runs
    assert (run.name, run.line, run.steps) == ("even", 3, ())
    assert (run.cases, run.occurred) == ({"sampled": 21}, ("the example",))


def test_every_kind_of_assertion_refutes():
    source = """
        import numpy as np, sympy, z3
        from hypothesis import strategies as st
        @sample(n=st.integers())
        def positive(n):
            assert n > 0
        with refute("numpy"): np.testing.assert_equal(1, 2)
        with refute("sympy"): identity(sympy.Symbol("x") ** 2, sympy.Symbol("x"))
        with refute("z3"): prove(z3.Real("x") > 0)
        with refute("sample"): positive()
        with refute("page"): confirm({"n": 4})
    """
    run = only_run(source, formulas=SQUARE)
    assert run.refuted == ("numpy", "sympy", "z3", "sample", "page")
    assert run.grades == ("asserted",)


def test_confirm_reads_only_the_covered_steps_and_shows_its_values():
    result = passing(body("confirm({'n': 3})"), formulas=SQUARE)
    assert [relation.state for relation in result.relations] == ["confirmed", "unconfirmed"]
    assert result.runs[0].bindings == (Binding("n", "3"),)


def test_nothing_confirmed_in_a_variant_counts():
    source = "with refute('four'):\n confirm({'n': 3})\n confirm({'n': 4})"
    result = passing(body(source), formulas=SQUARE)
    assert result.relations == result.runs[0].bindings == ()


def test_used_code_loads_once_and_its_checks_do_not_run():
    used = """
        from dataclasses import dataclass
        @dataclass
        class Point:
            x: "int"
        @check("9.9")
        def theirs():
            assert 1 + 1 == 3
    """
    source = "first = use('def')\nassert use('def').Point(1) == first.Point(1)"
    assert only_run(source, used={"def": used}).name == "claim"


def test_one_failure_does_not_stop_the_other_checks_and_reaches_the_debugger():
    source = """
        @check("1.1", "2.1")
        def strict():
            for a, b in grid(a=[1], b=[2, 1]):
                assert (a + b) ** 2 > 4 * a * b
        @check
        def fine():
            assert 1 + 1 == 2
    """
    seen = []
    result = run_job(job(source), on_failure=seen.append)
    assert [run.passed for run in result.runs] == [False, True]
    assert [isinstance(error, AssertionError) for error in seen] == [True]
    assert result.failures[0].message == (
        "lem, steps 1.1, 2.1, check `strict`: `(a + b) ** 2 > 4 * a * b` is false.\n"
        "  (a + b) ** 2 = 4\n"
        "  4 * a * b = 4\n"
        "  case: a = 1, b = 1"
    )


def test_a_check_reads_its_data_file():
    source = (
        "from pathlib import Path\nassert Path(__file__).with_suffix('.csv').read_text() == '1'"
    )
    ((_, result),) = run_jobs([job(body(source), data={"items/lem.csv": b"1"})])
    assert result.passed


def test_results_are_reproducible():
    source = """
        import random, numpy as np
        from hypothesis import strategies as st
        from matplotlib.figure import Figure
        seen = [random.random(), np.random.random(), np.random.default_rng().random()]
        for rng in draws(2):
            seen.append(rng.random())
            assert seen[-1] < 1
        @sample(n=st.integers(), cases=30)
        def collect(n):
            seen.append(n)
            assert n + 1 > n
        collect()
        table("Seen", ["value"], [[value] for value in seen])
        fig = Figure()
        fig.subplots().scatter(seen[:2], seen[2:4])
        figure("Seen", fig)
    """
    here = only_run(source)
    ((_, confined),) = run_jobs([job(body(source))])
    assert here.attachments[0] == confined.runs[0].attachments[0]
    assert here == only_run(source)
    assert "<svg" in confined.runs[0].attachments[1].svg


def test_a_message_holds_no_address():
    (failure,) = run_job(job(body("thing = object()\nassert thing is None"))).failures
    assert failure.message.endswith("thing = <object object>")


def test_a_table_is_plain_text():
    run = only_run("assert 1 + 1 == 2\ntable('Thirds', ['n', 'x'], [(1, 1 / 3)])")
    assert run.attachments == (Table("Thirds", ("n", "x"), (("1", "0.333333"),)),)


@pytest.mark.parametrize(
    "call",
    [
        "table('t', ['n'], [(1, 2)])",
        "table('t', ['n'], ([n] for n in range(10**12)))",
        "table('', ['n'], [[1]])",
        "table('t', ['n'], [['x' * 501]])",
        "for _ in range(9): table('t', ['n'], [[1]])",
        "figure('f', 'a picture')",
    ],
)
def test_a_bad_attachment_is_refused(call):
    (failure,) = run_job(job(body(f"assert 1 + 1 == 2\n{call}"))).failures
    assert (failure.code, failure.line) == ("api-misuse", 5)


def test_the_api_imports_nothing_heavy():
    code = "import sys, lemmary.checks.session; from lemmary import *; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"numpy", "sympy", "hypothesis", "z3", "matplotlib", "lemmary.site", "lemmary.reading"}
    assert "lemmary.checks.api.grids" in loaded
    assert not heavy.intersection(loaded)
