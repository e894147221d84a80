"""What the source alone gives away: an assertion that cannot fail, a case that is ignored."""

import ast
from collections.abc import Iterator
from itertools import pairwise

Finding = tuple[str, str]
"""A code and a message."""

REFLEXIVE = ("identity", "close", "equal")
"""How the names of functions end that hold for any two equal arguments."""


def callee(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def in_test(test: ast.expr) -> Iterator[Finding]:
    match test:
        case ast.Tuple():
            yield (
                "tuple-assert",
                "This asserts a tuple, which is always true. Drop the parentheses.",
            )
        case ast.Constant() | ast.JoinedStr():
            yield _constant(test)
        case ast.UnaryOp(op=ast.Not()):
            yield from in_test(test.operand)
        case ast.BoolOp():
            for value in test.values:
                yield from in_test(value)
        case ast.Compare():
            operands = [test.left, *test.comparators]
            if all(isinstance(operand, ast.Constant) for operand in operands):
                yield _constant(test)
            elif any(_same(left, right) for left, right in pairwise(operands)):
                yield _tautology(test)
        case ast.Call(func=ast.Attribute(attr="all" | "any", value=ast.Compare() as inner)):
            yield from in_test(inner)
        case ast.Call(args=[inner]) if callee(test) in ("all", "any"):
            yield from in_test(getattr(inner, "elt", inner))
        case ast.Call():
            yield from in_call(test, callee(test))


def in_call(call: ast.Call, name: str) -> Iterator[Finding]:
    match call.args:
        case [claim, *_] if name in ("prove", "assert_"):
            yield from in_test(claim)
        case [_, condition] if name == "require" and isinstance(condition, ast.Constant):
            yield _constant(condition)
        case [left, right, *_] if name.endswith(REFLEXIVE) and _same(left, right):
            yield _tautology(call)


def in_loop(loop: ast.For, call: ast.Call) -> Iterator[Finding]:
    several = sum(keyword.arg != "where" for keyword in call.keywords) > 1
    targets = loop.target.elts if several and isinstance(loop.target, ast.Tuple) else [loop.target]
    axes = [[n.id for n in ast.walk(target) if isinstance(n, ast.Name)] for target in targets]
    return in_cases(axes, loop.body)


def in_cases(axes: list[list[str]], body: list[ast.stmt]) -> Iterator[Finding]:
    """An axis none of whose names is read multiplies the count of cases, and tests no more."""
    for statement in body:
        for node in ast.walk(statement):
            if type(node) is ast.Name and type(node.ctx) is ast.Load:
                axes = [names for names in axes if node.id not in names]
                if not axes:
                    return
    for names in axes:
        yield "unused-case", f"Nothing uses `{', '.join(names)}`, so the cases repeat one test."


def _same(left: ast.expr, right: ast.expr) -> bool:
    return type(left) is type(right) and ast.dump(left) == ast.dump(right)


def _constant(node: ast.expr) -> Finding:
    return "constant-assert", f"`{ast.unparse(node)}` is a constant, so it tests nothing."


def _tautology(node: ast.expr) -> Finding:
    return "tautology", f"`{ast.unparse(node)}` compares an expression with itself."
