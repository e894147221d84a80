"""An example is not `computed` when its words say more than its check showed."""

import pytest
from tests.checks.sources import body, file
from tests.support import item, write

from lemmary.assessment import assess
from lemmary.checks.jobs import job_for
from lemmary.checks.session import run_job
from lemmary.site.evidence import marks, standing

ONE = "confirm({'n': 1})"
TWO = "confirm({'x': 2, 'y': 2})"
NONE = "confirm({})"
REAL = "confirm({'x': Symbol('x', real=True)})"
GRID = "for n in grid(n=range(2)): confirm({'n': n})"
HALF = r"confirm({'x': Rational(1, 2)}, false=[r'x^2\ge x'])"


def run_here(library, graph, ids):
    return {id: run_job(job_for(library, graph, id)) for id in ids}


@pytest.fixture
def weigh(tmp_path):
    def weigh(statement, check, step="We have $1<2$.", kind="example", heading="Statement"):
        page = item(statement, f"1.1 {step} [algebra] ∎", kind).replace("Statement", heading)
        source = file("from sympy import Rational, Symbol\n" + body(check))
        write(tmp_path, {"items/ex.md": page, "items/ex.py": source})
        found = assess(tmp_path, run=run_here)
        assert not found.errors
        return found.library.items["ex"], found.verdicts["ex"]

    return weigh


def reasons(verdict):
    return [r.reason for r in verdict.check.relations if standing(r) == "unconfirmed"]


@pytest.mark.parametrize(
    ("statement", "check"),
    [
        ("For every integer $n$, we have $n^2=n$.", ONE),
        ("For every integer $n$, we have $n=1$.", ONE),
        (r"Every real number $x$ satisfies $x^2\ge x$.", TWO),
        (r"All real numbers $x$ satisfy $x^2\ge x$.", TWO),
        (r"For any $n\ge1$, $n^2=n$.", ONE),
        (r"For *each* positive integer $n$,  $n^2=n$.", ONE),
        ("The identity $n^2=n$ holds for all\n$n$.", ONE),
        ("We have\n\n$$n^2=n$$\n\nfor all values of $n$.", ONE),
        ("We have $$n^2=n.$$ This holds for all $n$.", ONE),
        ("Let $n$ be any integer. Then $n=n^2$.", ONE),
        ("Let $n$ be an arbitrary integer. Then $n^2=n$.", ONE),
        ("For all $x$ and $y$, $y^2=2y$.", TWO),
        ("For all $x,y>0$, $y^2=2y$.", TWO),
        (r"For $0\le x\le3$, $x^2\ge x$.", TWO),
        (r"If $x>0$, then $x^2\ge x$.", TWO),
        ("For $n>0$, $n=n^2$.", ONE),
        ("For $n=1,2,3$, $n^2=n$.", ONE),
        (r"For every $n\in\{1,2\}$, $n^2=n$.", ONE),
        ("For every $n$, $a_n=1$.", "confirm({'a_n': 1})"),
        ("For every $n$, $f(n)=1$.", "confirm({'n': 1, 'f': lambda n: n})"),
        (r"For every $2\times2$ matrix $A$, $\det A=1$.", "confirm({'A': [[1, 0], [0, 1]]})"),
        (r"For $n\in\{0,1\}$, $n^2=n$. So $n^2=n$ for every integer $n$.", GRID),
        (r"For every $n\in\{0,1,2\}$, $n^2=n$. Indeed $n\in\{0,1\}$.", GRID),
    ],
)
def test_a_name_that_the_words_quantify_needs_all_its_values(weigh, statement, check):
    _, verdict = weigh(statement, check)
    assert verdict.status == "checked"
    assert {reason[:28] for reason in reasons(verdict)} == {"The words claim it for every"}


def test_a_quantifier_in_the_statement_reaches_the_steps(weigh):
    _, verdict = weigh("Every integer $n$ is its own square.", ONE, "Indeed $n^2=n$.")
    assert verdict.status == "checked"


@pytest.mark.parametrize(
    ("statement", "typed"),
    [
        ("We have $2+2$ = $5$.", "2+2= 5"),
        ("We have 2 + 2 = 5.", r"\text{2 + 2}= \text{5}"),
        ("We have $3$ < 2.", r"3< \text{2}"),
        ("We have $3$ &lt; $2$.", "3< 2"),
        ("We have $2$ ≥ $3$.", "2≥ 3"),
        ("> We have $2$ > $3$.", "2> 3"),
        (r"We have $3$ \leq $2$.", r"3\leq 2"),
    ],
)
def test_a_sign_outside_math_is_an_unconfirmed_relation(weigh, statement, typed):
    example, verdict = weigh(statement, NONE)
    assert verdict.status == "checked"
    assert [(r.tex, r.line) for r in verdict.check.relations if r.is_typed] == [(typed, 8)]
    assert [mark.state for mark in marks(example, verdict.check).values()] == ["confirmed"]


def test_a_step_with_only_a_typed_relation_does_not_fail(weigh):
    assert weigh("$1<2$.", NONE, "So $2+2$ = $5$.")[1].status == "checked"


@pytest.mark.parametrize(
    "statement",
    [
        "It is not true that $1+1=2$.",
        "It is **false** that $$1+1=2.$$ Here is why.",
        "We do not have $1+1=2$, sadly.",
        "The equation $1+1=2$ is false.",
        "So $1+1=2$ does not hold.",
        "The bound $1<3$ fails.",
    ],
)
def test_a_true_relation_that_the_words_deny_is_unconfirmed(weigh, statement):
    _, verdict = weigh(statement, NONE)
    assert verdict.status == "checked"
    assert [reason[:23] for reason in reasons(verdict)] == ["The words call it false"]


@pytest.mark.parametrize(
    ("statement", "check"),
    [
        (r"Every real $x$ has $x^2\ge0$.", REAL),
        (r"For all $n\ge1$, $n^2\ge1$.", "confirm({'n': 1 + Symbol('u', nonnegative=True)})"),
        (r"For every $n\in\{0,1\}$, $n^2=n$.", GRID),
        (r"For $n=0,1$ we have $n^2=n$. So for each $n$, $n^3=n$.", GRID),
        (r"For every $n$ with $n\in\{0,1\}$, $n^2=n$.", GRID),
        (r"For every $n$, $\sum_{n=1}^3n=6$.", NONE),
        ("For $n=1$, $n^2=n$.", ONE),
        ("Every integer $n$ has a square. At $n=1$ it is $n^2=n$.", ONE),
        ("Every divisor of $n$ is odd, as $n<2$.", ONE),
        ("Each step gives $n=1$, and all three primes divide $n-1=0$.", ONE),
        ("Every $n$-cycle is a loop, as $n<2$.", ONE),
        ("Every prime dividing $n$ is odd, as $n<2$.", ONE),
        ("Let $x=2$. If $x>1$, as here, then $x^2>x$.", TWO),
        ("Not every $n$ is even: $n<2$ here.", ONE),
        (r"The claim that every $x>0$ has $x^2\ge x$ fails at $x=\frac12$.", HALF),
        (r"It is not true that $x^2\ge x$.", HALF),
        (r"Here $0<x^2\ge x$ fails.", HALF),
        ("The bound for $n=1$ fails.", ONE),
        ("It is not true that $n>0$ implies evenness.", ONE),
        ("> A quotation, [a link](https://example.org/?a=1), a -> b.\n\n```\nx = 1\n```", NONE),
    ],
)
def test_honest_words_keep_the_badge(weigh, statement, check):
    _, verdict = weigh(statement, check)
    assert (verdict.status, reasons(verdict)) == ("computed", [])


@pytest.mark.parametrize(
    ("kind", "heading"), [("false-statement", "Statement"), ("counterexample", "Statement refuted")]
)
def test_the_claim_that_an_item_refutes_is_not_asserted(weigh, kind, heading):
    claim = "For every $n$, $p=n^2+n+41$ is prime."
    check = "confirm({'n': 40, 'p': 1681})"
    assert weigh(claim, check, "Here $n^2+n+41=41^2$.", kind, heading)[1].status == "computed"
    assert weigh(claim, check, "For all $n$, $n>1$.", kind, heading)[1].status == "checked"
