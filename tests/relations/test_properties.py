"""Random formulas, against Fraction arithmetic and against sympy."""

import math
import operator
from fractions import Fraction

import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lemmary.checks.relations.page import FalseRelation, Page
from lemmary.model.text import Formula
from relations import invariants

SIGNS = {
    "=": operator.eq,
    r"\ne ": operator.ne,
    "<": operator.lt,
    r"\le ": operator.le,
    ">": operator.gt,
    r"\ge ": operator.ge,
}
signs = st.sampled_from(sorted(SIGNS))
SUM, PRODUCT, POWER, ATOM = range(4)


def verdict(tex, values=None):
    """True, False, or None for unconfirmed."""
    page = Page((("", Formula("0=0", 1)), ("", Formula(tex, 2))))
    try:
        page.confirm(values or {}, ())
    except FalseRelation:
        return False
    return all(relation.state == "confirmed" for relation in page.relations()) or None


def at_least(level, term):
    """The TeX of a term, in brackets only where precedence needs them."""
    return term[0] if term[2] >= level else f"({term[0]})"


def combine(kind, a, b):
    if kind == "+":
        return f"{a[0]}+{at_least(PRODUCT, b)}", a[1] + b[1], SUM
    if kind == "-":
        return f"{a[0]}-{at_least(PRODUCT, b)}", a[1] - b[1], SUM
    if kind == "*":
        return rf"{at_least(PRODUCT, a)}\cdot {at_least(POWER, b)}", a[1] * b[1], PRODUCT
    if kind == "/" and b[1] != 0:
        return rf"\frac{{{a[0]}}}{{{b[0]}}}", a[1] / b[1], POWER
    if kind == "^":
        return f"{at_least(ATOM, a)}^2", a[1] ** 2, POWER
    if kind == "|":
        return f"|{a[0]}|", abs(a[1]), ATOM
    if kind == "max":
        return rf"\max\{{{a[0]},{b[0]}\}}", max(a[1], b[1]), POWER
    if kind == "floor":
        return rf"\lfloor {a[0]}\rfloor ", Fraction(math.floor(a[1])), ATOM
    return f"-{at_least(PRODUCT, a)}", -a[1], SUM


def terms(leaves, kinds, size):
    return st.recursive(
        leaves,
        lambda inner: st.builds(combine, st.sampled_from(kinds), inner, inner),
        max_leaves=size,
    )


def numerals(kind):
    return st.integers(0, 12).map(lambda n: (str(n), kind(n), ATOM))


rationals = terms(numerals(Fraction), ["+", "-", "*", "/", "^", "|", "max", "floor", "negate"], 8)
CONSTANTS = {
    r"\sqrt2": "sqrt(2)",
    r"\sqrt8": "sqrt(8)",
    r"(\log6)": "log(6)",
    r"(\log2)": "log(2)",
    r"\mathrm e": "E",
}
constants = st.sampled_from([(tex, sympy.S(value), ATOM) for tex, value in CONSTANTS.items()])
reals = terms(numerals(sympy.Integer) | constants, ["+", "-", "*", "^", "negate"], 5)
x, p = sympy.Symbol("x", real=True), sympy.Symbol("p", positive=True)
LEAVES = [
    ("{x}", x),
    ("{p}", p),
    (r"\sqrt p", sympy.sqrt(p)),
    ("(e^x)", sympy.exp(x)),
    (r"(\log p)", sympy.log(p)),
    (r"(\min(1,x))", sympy.Min(1, x)),
]
unknowns = st.sampled_from([(tex, value, ATOM) for tex, value in LEAVES])
symbolic = terms(numerals(sympy.Integer) | unknowns, ["+", "-", "*", "^", "|", "negate"], 4)


@settings(max_examples=200)
@given(rationals, signs, rationals)
def test_rational_terms_agree_with_fractions(a, sign, b):
    assert verdict(a[0] + sign + b[0]) == SIGNS[sign](a[1], b[1])
    assert verdict(f"{a[0]}=v", {"v": a[1]})


@given(reals, signs, reals)
def test_real_terms_agree_with_sympy(a, sign, b):
    difference = (a[1] - b[1]).evalf(60)
    expected = SIGNS[sign](difference if abs(difference) > 1e-40 else 0, 0)
    assert verdict(a[0] + sign + b[0]) == bool(expected)
    assert verdict(f"{a[0]}=v", {"v": sympy.expand(a[1])})


@given(symbolic, signs, symbolic)
def test_what_is_confirmed_for_symbols_holds_at_every_point(a, sign, b):
    if verdict(a[0] + sign + b[0], {"x": x, "p": p}):
        for at_x in (-30, -1, 0, sympy.S.Half, 1, 4):
            for at_p in (sympy.Rational(1, 100), 1, 49):
                difference = sympy.expand((a[1] - b[1]).subs({x: at_x, p: at_p}))
                assert SIGNS[sign](sympy.sign(difference), 0)


def matrices(size):
    row = st.lists(st.integers(-4, 4), min_size=size, max_size=size)
    return st.lists(row, min_size=size, max_size=size).map(sympy.Matrix)


@settings(max_examples=40)
@given(st.integers(1, 3).flatmap(lambda size: st.tuples(matrices(size), matrices(size))))
def test_matrices_agree_with_sympy(pair):
    a, b = pair
    assume(a.det())
    symmetric = b + b.T
    values = {
        "A": a,
        "B": b,
        "C": a.inv() * b.T - 2 * a**3,
        "d": (sympy.sqrt(2) * a).det(),
        "S": symmetric,
    }
    assert verdict(r"A^{-1}B^T-2A^3=C,\quad\det(\sqrt2A)=d", values)
    assert verdict(r"S\succeq0", values) == symmetric.is_positive_semidefinite
    assert verdict(r"S\succ0", values) == symmetric.is_positive_definite


@given(st.integers(-50, 50), st.integers(0, 10**12), st.integers(0, 6), st.integers(1, 7))
def test_congruences_agree_with_pow(base, exponent, rest, modulus):
    values = {"a": base, "k": exponent, "r": rest, "m": modulus}
    expected = (pow(base, exponent, modulus) + 1 - rest) % modulus == 0
    assert verdict(r"a^k+1\equiv r\pmod m", values) == expected


soup = st.lists(st.sampled_from(invariants.PIECES), max_size=6).map(" ".join)


@settings(max_examples=200)
@given(soup, signs, soup)
def test_no_text_raises_or_hides_a_relation(left, sign, right):
    invariants.check_formula(left + sign + right)
