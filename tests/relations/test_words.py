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
NOT_FOUR = "confirm({'n': 3}, false=['n^2=4'])"
NOT_NEGATIVE = "confirm({'x': Symbol('x', real=True)}, false=['x^2<0'])"


def run_here(library, graph, ids):
    return {id: run_job(job_for(library, graph, id)) for id in ids}


@pytest.fixture
def weigh(tmp_path):
    def weigh(
        statement,
        check,
        step="We have $1<2$.",
        kind="example",
        heading="Statement",
        covers='"1.1"',
        **front,
    ):
        page = item(statement, f"1.1 {step} [algebra] ∎", kind, **front).replace(
            "Statement", heading
        )
        source = file("from sympy import Rational, Symbol\n" + body(check, covers))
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
        (r"For real $x$, $x^2\ge x$.", TWO),
        (r"Let $x$ be a real number. Then $x^2\ge x$.", TWO),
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
        ("Let $n$ be an integer, say $n=1$. Then $n^2=n$.", ONE),
        ("So $n=1$ fails the test.", ONE),
        ("It is not true that $n>0$ implies evenness.", ONE),
        ("> A quotation, [a link](https://example.org/?a=1), a -> b.\n\n```\nx = 1\n```", NONE),
        ("No real $x$ has $x^2<0$.", NOT_NEGATIVE),
        ("Consider $x^2<0$. This holds for no real $x$.", NOT_NEGATIVE),
        ("The bound $x^2<0$ never holds.", NOT_NEGATIVE),
        (
            "There is no $x>0$ with $x^3<0$.",
            "confirm({'x': Symbol('x', positive=True)}, false=['x^3<0'])",
        ),
        (
            r"No $n\in\{0,1\}$ has $n^2=4$.",
            "for n in grid(n=range(2)): confirm({'n': n}, false=['n^2=4'])",
        ),
        ("Let $n=3$. Then $n^2=4$ never holds.", NOT_FOUR),
        ("No divisor of $n$ is even, as $n<2$.", ONE),
        ("It is no surprise that $n<2$.", ONE),
        ("No integer $n$ is largest. At $n=1$, $n<2$.", ONE),
        ("The equation $n^2=4$ does not hold for every $n$.", NOT_FOUR),
        ("The claim that $n^2=4$ for every $n$ fails.", NOT_FOUR),
        ("It is false that no integer $n$ satisfies $n^2=n$.", ONE),
        ("No prime divides $n$, as $n<2$.", ONE),
        ("The action is never played, and $n<2$.", ONE),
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


def symbolic(**values):
    """A check that gives each name a sympy expression, in which `S` makes a symbol."""
    pairs = ", ".join(f"'{name}': {value}" for name, value in values.items())
    return f"confirm({{{pairs}}})".replace("S(", "Symbol(")


POSITIVE = symbolic(x="S('x', positive=True)")
WHOLE = symbolic(x="S('x', integer=True)")
COUNT = symbolic(x="S('x', integer=True, positive=True)")
EVEN = symbolic(x="2 * S('k', integer=True)")
FRACTION = symbolic(x="1 / (1 + S('u', positive=True))")
ROOT = r"$\sqrt{x^2}=x$"


@pytest.mark.parametrize(
    ("statement", "check"),
    [
        (f"For every real $x$, {ROOT}.", POSITIVE),
        (f"We have {ROOT}.", POSITIVE),
        (f"We have {ROOT}.", symbolic(x="S('u') ** 2")),
        ("For every real $x$, $x>0$.", POSITIVE),
        ("For every real $x$, $x>0$ and $x^3>0$.", POSITIVE),
        (r"For every $x\ge0$, $x^2>0$.", POSITIVE),
        ("For every non-negative $x$, $x^2>0$.", POSITIVE),
        (f"For every positive or negative $x$, {ROOT}.", symbolic(x="S('x', nonnegative=True)")),
        (f"Let $x$ be positive or negative. Then {ROOT}.", POSITIVE),
        (f"For $x>0$, $2x>x$. For $x>-1$, {ROOT}.", POSITIVE),
        (f"For every $x>-1$, {ROOT}.", POSITIVE),
        (f"For every $x>0$, $2x>x$. For every real $x$, {ROOT}.", POSITIVE),
        (f"For every real $x$, {ROOT}. Assume $x>0$.", POSITIVE),
        (f"For every positive $y$ and every $x$, {ROOT}.", POSITIVE),
        (r"For every real $x$, $\lfloor x\rfloor=x$.", WHOLE),
        (r"For every integer $x$, $x\ge1$.", COUNT),
        (r"For every $x\in\mathbb N$, $x^2\ge1$.", COUNT),
        (r"For every $x>0$, $x^2\ge1$.", COUNT),
        ("For every integer $x$, $(-1)^x=1$.", EVEN),
        ("For every $x>0$, $x<1$.", FRACTION),
        (r"For every $x\in(0,1]$, $x<1$.", FRACTION),
        ("For all $x$ and $y$, $x-y=0$.", symbolic(x="S('x')", y="S('x')")),
        ("For every vector $v$, $v_1=v_2$.", symbolic(v="(S('a'), S('a'))")),
        (r"For every vector $v$, $\|v\|_2^2=v_1^2$.", symbolic(v="(S('a'), 0)")),
    ],
)
def test_a_symbol_may_not_be_narrower_than_the_words(weigh, statement, check):
    _, verdict = weigh(statement, check)
    assert verdict.status == "checked"
    assert {reason[:21] for reason in reasons(verdict)} == {"The check's value for"}


@pytest.mark.parametrize(
    ("statement", "check"),
    [
        (f"For every $x>0$, {ROOT}.", POSITIVE),
        ("The claim made for every real $x>0$ is false.", POSITIVE),
        (f"For every real $x$ with $0<x$, {ROOT}.", POSITIVE),
        (f"For every real $x$, if $x>0$ then {ROOT}.", POSITIVE),
        (f"For each positive real number $x$, {ROOT}.", POSITIVE),
        (f"Let $x$ be a positive number. Then {ROOT} for every $x$.", POSITIVE),
        (f"We have {ROOT}. This holds for all $x>0$.", POSITIVE),
        (f"We have {ROOT}, where $x$ is positive.", POSITIVE),
        (rf"For $x\in(0,\infty)$, {ROOT}.", POSITIVE),
        (f"For every non-negative $x$, {ROOT}.", symbolic(x="S('x', nonnegative=True)")),
        (r"For every $x\ne0$, $x^2>0$.", symbolic(x="S('x', nonzero=True)")),
        (r"For every $x\in\mathbb Z$, $\lfloor x\rfloor=x$.", WHOLE),
        (r"For every integer $x\ge1$, $x^2\ge1$.", COUNT),
        (r"For every positive integer $x$, $x^2\ge1$.", COUNT),
        ("For every even integer $x$, $(-1)^x=1$.", EVEN),
        ("For every odd $x$, $(-1)^x=-1$.", symbolic(x="2 * S('k', integer=True) + 1")),
        ("For $0<x<1$, $x^2<x$.", FRACTION),
        (r"For every $x\in(0,1)$, $x^2<x$.", FRACTION),
        ("For all $x<y$, $2x<x+y$.", symbolic(x="S('x')", y="S('x') + S('u', positive=True)")),
        (
            "For all positive numbers $x$ and $y$, $xy>0$.",
            symbolic(x="S('x', positive=True)", y="S('y', positive=True)"),
        ),
        (r"For every real $x$, put $y=x^2$. Then $y\ge0$.", symbolic(x="S('x')", y="S('x')**2")),
        (r"For every vector $v$, $\|v\|_2^2=v_1^2+v_2^2$.", symbolic(v="(S('a'), S('b'))")),
    ],
)
def test_a_restriction_that_the_page_states_keeps_the_badge(weigh, statement, check):
    _, verdict = weigh(statement, check)
    assert (verdict.status, reasons(verdict)) == ("computed", [])


@pytest.mark.parametrize(
    ("claim", "check", "status"),
    [
        ("We have $1+1=2$.", NONE, "checked"),
        (r"For every real $x$, $$x^2\ge0.$$", REAL, "checked"),
        (r"The bound $x^2\ge x$ holds for all $x>0$.", TWO, "checked"),
        (r"If $x>0$, then $x^2\ge x$.", TWO, "checked"),
        (r"If $x>0$, then $x^2\ge x$.", HALF, "computed"),
        ("If $x>0$, then $x$ is odd.", TWO, "computed"),
        ("The number $x$ is odd whenever $x>0$.", TWO, "computed"),
        ("Let $x=2$, $y=2$ and $x+y=4$. Then their sum is prime.", TWO, "computed"),
        ("No integer $x$ satisfies $x^2=4$.", TWO, "computed"),
    ],
)
def test_a_false_statement_does_not_conclude_with_a_true_relation(weigh, claim, check, status):
    _, verdict = weigh(claim, check, kind="false-statement")
    assert verdict.status == status
    expected = ["It reads as the claim"] if status == "checked" else []
    assert [reason[:21] for reason in reasons(verdict)] == expected


@pytest.mark.parametrize(
    "before",
    [
        "See [[ex|the case $0<1$ and $0<2$]] and [[ex]].",
        "See [the case $0<1$](https://example.org/$0<2$).",
        "### The case $0<1$\n\nText.",
        "A line.\r\nAnother, with $0<\r\n1$.\r\n",
        "Entities: &#xFDD0; &#" + "9" * 5000 + ";.",
        "<!-- $0<1$, x = 2 --> Text.",
        "- > A quotation in a list, $0<1$.\n\nText.",
        "```\n$0<1$ = 2\n```\n\nText.",
    ],
    ids=["label", "address", "heading", "crlf", "entities", "comment", "list", "fence"],
)
def test_odd_text_does_not_shift_the_formulas(weigh, before):
    _, verdict = weigh(f"{before} Now $5<6$, and $6<7$ is false, but $7<8$.", NONE)
    assert [r.tex for r in verdict.check.relations if r.state == "unconfirmed"] == ["6<7"]


def test_a_formula_in_a_tag_note_does_not_shift_the_next_step(weigh):
    steps = "So $1<2$. [construct: $2<3$]\n\n1.2 So $3<4$, and $4<5$ is false."
    _, verdict = weigh("$0<1$.", NONE, steps, covers='"1.1", "1.2"')
    assert [r.tex for r in verdict.check.relations if r.reason.startswith("The words")] == ["4<5"]


@pytest.mark.parametrize(
    ("statement", "front", "status"),
    [
        ("We have $n^2=n$.", {"given": "An arbitrary integer $n$."}, "checked"),
        ("We have $n^2=n$.", {"given": r"Let $n\ge1$."}, "checked"),
        ("We have $n^2=n$.", {"title": "A law for every $n$"}, "checked"),
        ("We always have $n^2=n$.", {}, "checked"),
        ("We always have $n=1$.", {}, "checked"),
        ("With $n=1$, we always have $n^2=n$.", {}, "computed"),
        ("We have $n^2=n$.", {"given": "Any odd $n$, as $n=2k+1$."}, "checked"),
        ("We have $n^2=n$.", {"given": "Any odd $n$, as $n=2k+1$ with $k=0$."}, "computed"),
        ("We have $n^2=n$.", {"given": "The integer $n=1$."}, "computed"),
        ("At $n=1$, we have $n^2=n$.", {"given": "An arbitrary integer $n$."}, "computed"),
        ("We have $n^2=n$.", {"title": "Every $n$ is large", "kind": "counterexample"}, "computed"),
        ("Here $n^2=n$, which is not always so.", {}, "computed"),
        ("Let $n=1$. We always have $n^2=n$.", {}, "computed"),
    ],
)
def test_the_given_the_title_and_always_quantify_too(weigh, statement, front, status):
    assert weigh(statement, ONE, **front)[1].status == status


@pytest.mark.parametrize(
    ("statement", "check", "reason"),
    [
        ("There is no integer $n$ with $n^2=4$.", NOT_FOUR, "The words claim"),
        ("No integer $n$ satisfies $n^2=4$.", NOT_FOUR, "The words claim"),
        ("The equation $n^2=4$ holds for no $n$.", NOT_FOUR, "The words claim"),
        ("There are no positive integers $n$ with $n^2=4$.", NOT_FOUR, "The words claim"),
        ("There does not exist an integer $n$ with $n^2=4$.", NOT_FOUR, "The words claim"),
        ("There isn't any $n$ such that $n^2=4$.", NOT_FOUR, "The words claim"),
        ("The equation $n^2=4$ does not hold for any $n$.", NOT_FOUR, "The words claim"),
        ("The equation $n^2=4$ never holds.", NOT_FOUR, "The words claim"),
        ("The equation $n^2=4$ has no integer solution.", NOT_FOUR, "The words claim"),
        ("The equation $n^2=4$ fails for every $n$.", NOT_FOUR, "The words claim"),
        ("The equation $n^2=4$ always fails.", NOT_FOUR, "The words claim"),
        ("For every integer $n$, the equation $n^2=4$ is false.", NOT_FOUR, "The words claim"),
        ("We never have $n^2=4$.", NOT_FOUR, "The words claim"),
        ("We never have $n=4$.", "confirm({'n': 3}, false=['n=4'])", "The words claim"),
        ("Consider $n^2=4$. This holds for no integer $n$.", NOT_FOUR, "The words claim"),
        ("Consider $n^2=4$. It fails for every $n$.", NOT_FOUR, "The words claim"),
        ("There are no squares $n$ with $n^2=4$.", NOT_FOUR, "The words claim"),
        ("There is no integer $n>0$.", ONE, "The words claim"),
        ("No $n$ has $a_n=4$.", "confirm({'a_n': 3}, false=['a_n=4'])", "The words claim"),
        (
            r"Here $n\in\{0,1\}$. No integer $n$ has $n^2=4$.",
            "for n in grid(n=range(2)): confirm({'n': n}, false=['n^2=4'])",
            "The words claim",
        ),
        ("No integer $n$ satisfies $n^2=n$.", ONE, "The words claim"),
        (r"No real $x$ has $x^2\ge0$.", REAL, "The words call"),
        (r"The bound $x^2\ge0$ never holds.", REAL, "The words call"),
        (
            "No real $x$ has $x^3<0$.",
            "confirm({'x': Symbol('x', positive=True)}, false=['x^3<0'])",
            "The check's value",
        ),
    ],
)
def test_to_say_that_no_value_will_do_needs_all_values(weigh, statement, check, reason):
    _, verdict = weigh(statement, check)
    assert verdict.status == "checked"
    assert [found[: len(reason)] for found in reasons(verdict)] == [reason]


@pytest.mark.parametrize(
    ("then", "status"),
    [
        ("Write $n=2k$. Then $n^2=4$.", "checked"),
        ("Write $n=2k$ with $k>0$. Then $n^2=4$.", "checked"),
        ("Take $n=2k$ with $k=1$. Then $n^2=4$.", "computed"),
        ("Put $k=1$. Take $n=2k$. Then $n^2=4$.", "computed"),
        ("Take $n=1+1$. Then $n^2=4$.", "computed"),
    ],
)
def test_a_name_is_not_fixed_by_one_that_has_no_value(weigh, then, status):
    check = "confirm({'n': 2, 'k': 1})" if "k$" in then else "confirm({'n': 2})"
    assert weigh(f"Let $n$ be any even integer. {then}", check)[1].status == status
