"""Proofs by z3, from hypotheses that are first shown to be satisfiable."""

from collections.abc import Iterable, Iterator
from typing import Any

from lemmary.checks.api.errors import Falsified, Unsound, misuse
from lemmary.checks.api.ledger import current
from lemmary.checks.api.values import show


def prove(claim: Any, *, given: Iterable[Any] = ()) -> None:
    """Assert that the z3 formula `claim` holds wherever all of `given` hold."""
    ledger = current()
    with ledger.watching():
        ledger.check("prove")
        import z3

        hypotheses = [given] if z3.is_expr(given) else list(given)
        for formula in claim, *hypotheses:
            if not z3.is_bool(formula):
                raise misuse(f"`prove` takes z3 formulas, and got {show(formula)}.")
        claim = _conclusion(claim, hypotheses)
        for premises in (hypotheses, *_inner_premises(claim, hypotheses)):
            if _model(premises, "whether the hypotheses can hold") is None:
                message = "The hypotheses contradict each other, so they would prove anything."
                raise Unsound("contradictory-hypotheses", message)
        if (model := _model([*hypotheses, z3.Not(claim)], "the claim")) is not None:
            values = sorted(f"{name} = {model[name]}" for name in model if not name.arity())
            message = f"z3 refutes {show(claim)}.\n  counterexample: {', '.join(values) or 'any'}"
            raise Falsified("false-claim", message)
    trivial = any(map(claim.eq, hypotheses)) or (z3.is_eq(claim) and claim.arg(0).eq(claim.arg(1)))
    ledger.held(exact=True, symbolic=_has_variable(claim) and not trivial)


def _conclusion(claim: Any, hypotheses: list[Any]) -> Any:
    """Move the premises of `claim` to `hypotheses`, where a contradiction cannot hide."""
    import z3

    while True:
        if z3.is_implies(claim):
            hypotheses.append(claim.arg(0))
            claim = claim.arg(1)
        elif z3.is_quantifier(claim) and claim.is_forall():
            bound = reversed(range(claim.num_vars()))
            fresh = [z3.FreshConst(claim.var_sort(i), claim.var_name(i)) for i in bound]
            claim = z3.substitute_vars(claim.body(), *fresh)
        else:
            return claim


def _inner_premises(claim: Any, hypotheses: list[Any]) -> Iterator[list[Any]]:
    """All that each implication in a conjunction assumes."""
    import z3

    for conjunct in claim.children() if z3.is_and(claim) else ():
        premises = hypotheses.copy()
        conclusion = _conclusion(conjunct, premises)
        if len(premises) > len(hypotheses):
            yield premises
        yield from _inner_premises(conclusion, premises)


def _model(formulas: list[Any], question: str) -> Any:
    import z3

    solver = z3.Solver()
    solver.add(formulas)
    answer = solver.check()
    if answer == z3.unknown:
        message = f"z3 answered `unknown` about {question}: {solver.reason_unknown()}."
        raise Unsound("undecided", message)
    return solver.model() if answer == z3.sat else None


def _has_variable(formula: Any) -> bool:
    import z3

    if not z3.is_app(formula) or formula.decl().kind() == z3.Z3_OP_UNINTERPRETED:
        return True
    return any(map(_has_variable, formula.children()))
