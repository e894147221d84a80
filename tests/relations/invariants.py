"""What holds of the evaluator on any text. The property tests and the fuzzer share it."""

from fractions import Fraction

import sympy

from lemmary.checks.relations.alterations import alterations
from lemmary.checks.relations.chains import signs
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.page import FalseRelation, Page
from lemmary.checks.relations.tokens import tokenize
from lemmary.model.text import Formula

_PIECES = r"""
    0 1 2 9 99 0.5 n x p a A S f s e T I_2 \pi k \mathbb{R} \mathbb{Z} \mathbb{N} \mathbb{Q}
    \mathbb{E} + - / \cdot \times ^ _ ^2 ^T ^{-1} ^x ^{99} _1 _2 _A { } ( ) [ ] | \| \{ \} , . ! '
    : & \\ \quad \; = < \le > \ne \in \mid \equiv \pmod \bmod \approx \subset \subseteq \succeq
    \not \implies \forall \frac \sqrt \binom \sum \prod _{k=1}^n _{k\in{S}} \max \min \log \exp
    \sin \det \gcd \# \dots \infty \operatorname{diag} \operatorname{tr} \langle \rangle \lfloor
    \rfloor \cup \cap \setminus \emptyset \left \right \hat \mathbf1 \text{for} \text{if}
    \text{and} \text{ $ \begin{aligned} \end{aligned} \begin{pmatrix} \end{pmatrix} \begin{cases}
    \end{cases} \begin{array} \end{array}
"""
PIECES = _PIECES.split()
VALUES = {
    "n": 3,
    "x": sympy.Symbol("x", real=True),
    "p": sympy.Symbol("p", positive=True),
    "a": (1, 2),
    "A": [[2, 1], [1, sympy.sqrt(2)]],
    "S": {1, 2},
    "s": "label",
    "f": lambda k: k,
    r"\mathbb E": [(Fraction(1, 2), {"k": 0}), (Fraction(1, 2), {"k": 1})],
}


def states(tex):
    """The state of each relation, or None if one is false."""
    page = Page((("", Formula("0=0", 1)), ("", Formula(tex, 2))))
    try:
        page.confirm(VALUES, ())
    except FalseRelation as error:
        assert 2 <= error.line <= 2 + tex.count("\n")
        return None
    found = page.relations()[1:]
    assert all(bool(relation.reason) == (relation.state == "unconfirmed") for relation in found)
    return [relation.state for relation in found]


def check_formula(tex):
    found = states(tex)
    try:
        shows_a_sign = bool(signs(tokenize(tex)))
    except Undecided:
        shows_a_sign = True
    assert found != [] or not shows_a_sign, "A relation was dropped."
    negations = [change.tex for change in alterations(tex) if change.kind == "relation"]
    if found and set(found) == {"confirmed"}:
        for negation in negations[:3]:
            assert set(states(negation) or ()) != {"confirmed"}, "Its negation was confirmed too."
