"""What a page remembers across calls, and the misuse that it refuses."""

from fractions import Fraction

import pytest
import sympy

from lemmary.checks.relations.page import ConfirmError, FalseRelation, Page
from lemmary.model.evidence import Binding
from lemmary.model.text import Formula


def page(*formulas):
    """Formula k stands at line 10k. One that opens with "2.1: " belongs to that step."""
    parts = [tex.rpartition(": ") for tex in formulas]
    return Page(tuple((s, Formula(tex, 10 * k)) for k, (s, _, tex) in enumerate(parts, 1)))


def states(shown):
    return [relation.state for relation in shown.relations()]


def test_a_false_relation_gives_its_line_its_step_and_both_sides():
    shown = page("n=2", "1.1: \n\\sqrt n\n<2\n=n+1")
    with pytest.raises(FalseRelation) as raised:
        shown.confirm({"n": 2}, ("1.1",))
    assert (raised.value.line, raised.value.step) == (23, "1.1")
    assert str(raised.value) == "2=n+1 is false.\n  left: 2\n  right: 3"


def test_a_false_identity_gives_a_counterexample():
    with pytest.raises(FalseRelation, match="at x = 2"):
        page("x^2=x").confirm({"x": sympy.Symbol("x")}, ())


def test_steps_that_are_not_covered_stay_unconfirmed():
    shown = page("1=1", "1.1: 2=2", "2.1: 2=3")
    assert shown.confirm({}, ("1.1",)).count == 2
    assert states(shown) == ["confirmed", "confirmed", "unconfirmed"]


def test_the_values_that_were_read_are_shown():
    values = {"V_1": [[1, 0], [0, 2]], "f": lambda n: n / 4}
    done = page(r"\det V_{1}=4f(2)").confirm(values | {"m": 1}, ())
    assert done.bindings == (
        Binding("V_{1}", "((1,0),(0,2))"),
        Binding("f(2)", r"\frac{1}{2}"),
    )


def test_a_label_stays_text():
    (binding,) = page("a=a").confirm({"a": r"}\href{x}{y}"}, ()).bindings
    assert binding.value == r"\text{??href?x??y?}"


def test_a_marked_relation_is_refuted():
    shown = page(r"2=a\le L")
    shown.confirm({"a": 2, "L": 1}, (), false=[r"a \leq L"])
    assert states(shown) == ["confirmed", "refuted"]


def test_a_marked_relation_that_holds_fails():
    with pytest.raises(FalseRelation, match="marked false, but it holds"):
        page(r"a\le2").confirm({"a": 2}, (), false=[r"a\le2"])


def test_a_skipped_relation_is_left_unconfirmed():
    shown = page("a>0", "0<a<1")
    shown.confirm({"a": 2}, (), skip=["0 < a < 1"])
    assert states(shown) == ["confirmed", "unconfirmed", "unconfirmed"]


@pytest.mark.parametrize(
    ("tex", "values", "options", "message"),
    [
        ("a=1", {}, {}, "decided no relation"),
        ("a", {"a": 1}, {}, "display no relation"),
        ("a=0.5", {"a": 0.5}, {}, "floats confirm nothing"),
        ("a=0.5", {"a": sympy.Float(0.5)}, {}, "floats confirm nothing"),
        ("f(1)=0.5", {"f": lambda n: int(n) / 2}, {}, "floats confirm nothing"),
        ("a=1", {"a": 1}, {"false": ["a=2"]}, "does not display"),
        ("a=1", {"a": 1}, {"skip": ["b=1"]}, "does not display"),
        ("a=1", {"a": 1}, {"false": "a=1"}, "takes a list"),
        ("1<a<2", {"a": 1}, {"false": ["1<a<2"]}, "one relation at a time"),
        ("1=1,b=2", {}, {"false": ["b=2"]}, "was not shown false"),
        ("x=1", {"x": sympy.Symbol("x")}, {"false": ["x=1"]}, "give a witness"),
        ("1=1", {r"\det": 1}, {}, "built in"),
        ("1=1", {r"\det(V)": 1}, {}, "built in"),
        ("1=1", {r"\operatorname{diag}": 1}, {}, "built in"),
        ("1=1", {"I_2": 1}, {}, "built in"),
        ("1=1", {r"\pi": 3}, {}, "built in"),
        ("1=1", {r"\mathbb R": {1}}, {}, "built in"),
        ("e^2=9", {"e": 3}, {}, "built in"),
        ("1=1", {"a^2": 5}, {}, "not a name"),
        ("1=1", {"2": 5}, {}, "not a name"),
        ("1=1", {"theta": 5}, {}, "Did you mean"),
        ("1=1", {"\theta": 5}, {}, "control character"),
        ("1=1", {1: 5}, {}, "must be a string"),
        ("1=1", {"t @ 9.9": 5}, {}, "names a step"),
        ("1=1", {"V_1": 1, "V_{1}": 2}, {}, "two values"),
        ("V_t=1", {"V_t": 1, "t": 1, "V_1": 2}, {}, "two values"),
        ("V_1=1", {"V_1": 1, "V": {1: 2}}, {}, "two values"),
        ("f(2)=1", {"f(2)": 1, "f": lambda n: n}, {}, "two values"),
        ("a(1+1)=5", {"a(1+1)": 5, "a": 2}, {}, "two values"),
        ("1=1", {"P": [(Fraction(1, 2), {"X": 1})]}, {}, "add up to 1"),
    ],
)
def test_misuse(tex, values, options, message):
    with pytest.raises(ConfirmError, match=message):
        page(tex).confirm(values, (), **options)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"V_1": 1}, {"V_{1}": 2}),
        ({"V_1": 1}, {"V": {1: 2}}),
        ({"V": lambda t: 1}, {"V": lambda t: 2}),
    ],
)
def test_a_name_has_one_value_across_calls(first, second):
    shown = page("1.1: V_1=1", "2.1: V_1=2")
    shown.confirm(first, ("1.1",))
    with pytest.raises(ConfirmError, match="two values"):
        shown.confirm(second, ("2.1",))


def test_a_name_may_be_given_a_value_for_each_step():
    shown = page("1.1: t=1", "2.1: t=2")
    done = shown.confirm({"t @ 1.1": 1, "t @ 2.1": 2}, ("1.1", "2.1"))
    assert [b.name for b in done.bindings] == [r"t\text{ (step 1.1)}", r"t\text{ (step 2.1)}"]


def test_e_may_count_edges():
    assert page("v-e+f=2").confirm({"v": 4, "e": 6, "f": 4}, ()).count == 1


def test_a_bound_variable_hides_a_given_name():
    values = {"x_i": 5, "i": 7, "x_1": 1, "x_2": 2}
    assert page(r"\sum_{i=1}^2x_i=3").confirm(values, ()).count == 1


def run(shown, cases):
    for values in cases:
        shown.confirm(values, (), varying=True)
    return [(relation.state, relation.cases) for relation in shown.relations()]


def test_cases_do_not_confirm_a_general_claim():
    found = run(page(r"x^2\ge x", "1<2"), [{"x": x} for x in range(5)])
    assert found == [("unconfirmed", 5), ("confirmed", 5)]


def test_a_false_case_fails():
    with pytest.raises(FalseRelation):
        run(page(r"x^2\ge x"), [{"x": 2}, {"x": Fraction(1, 2)}])


@pytest.mark.parametrize(("count", "state"), [(4, "confirmed"), (3, "unconfirmed")])
def test_cases_confirm_when_they_cover_the_displayed_range(count, state):
    shown = page(r"n\in\{0,\dots,3\}", "p=n^2", "p<10")
    assert run(shown, [{"n": n, "p": n * n} for n in range(count)]) == [(state, count)] * 3


def test_a_name_that_varies_beside_the_range_is_not_confirmed():
    cases = [{"n": n, "x": x} for n in (1, 2) for x in (1, 2)]
    assert run(page("n=1,2", r"x^2\ge x"), cases) == [("confirmed", 4), ("unconfirmed", 4)]


def test_a_range_that_varies_confirms_nothing():
    cases = [{"i": i, "k": k} for k in (1, 2) for i in range(1, k + 1)]
    assert run(page(r"i\in[k]", "i<3"), cases) == [("unconfirmed", 3)] * 2


def test_one_undecided_case_spoils_a_relation():
    shown = page(r"n\in\{0,1\}", "n/n=1")
    assert run(shown, [{"n": 0}, {"n": 1}]) == [("confirmed", 2), ("unconfirmed", 0)]


def test_a_grid_cannot_give_a_name_a_second_value_unseen():
    shown = page(r"n\in\{0,1\}", "1.1: p=5", "2.1: p=7")
    shown.confirm({"p": 5}, ("1.1",))
    for n in (0, 1):
        shown.confirm({"n": n, "p": 7}, ("2.1",), varying=True)
    assert states(shown) == ["confirmed", "confirmed", "unconfirmed"]


def test_a_condition_selects_the_cases_that_test_a_claim():
    shown = page("x=x", r"x^2\le x\quad\text{if }0\le x\le1")
    assert run(shown, [{"x": x} for x in range(4)])[1] == ("unconfirmed", 2)


def test_two_dummies_of_one_name_stay_apart():
    with pytest.raises(FalseRelation):
        page("x=y").confirm({"x": sympy.Dummy("u"), "y": sympy.Dummy("u")}, ())
