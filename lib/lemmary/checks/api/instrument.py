"""Rewrite a file so that its assertions report to the ledger.

`assert a < b, note` becomes the following, which no optimisation level removes:

    with assertion:
        if not assertion.truth(probe.compared(probe.first(a) < probe.next(b))):
            raise assertion.failure(note)

Only statements, and the comparisons at their top, are visited: most of a file is neither.
"""

import ast
from collections.abc import Iterable
from types import CodeType
from typing import Any, TypeVar

from lemmary.checks.api import vacuity
from lemmary.checks.api.assertions import Assertion
from lemmary.checks.api.errors import Unsound
from lemmary.checks.api.ledger import Ledger
from lemmary.checks.api.probes import QUANTIFIERS, TOLERANT, Probe
from lemmary.checks.job import Code

API = {
    name: f"lemmary.{name}"
    for name in ("confirm", "identity", "prove", "refute", "require", "grid", "draws", "sample")
}
"""The part of the API that is recognised in the source."""
MUST_RUN = frozenset({*API.values(), "pytest.raises"})
LOOPS = API["grid"], API["draws"]
Node = TypeVar("Node", bound=ast.stmt | ast.expr)


def instrument(ledger: Ledger, code: Code) -> tuple[CodeType, dict[str, Any]]:
    """The compiled file, and the globals that it needs."""
    tree = ast.parse(code.source, code.file)
    rewriter = _Rewriter(ledger, code)
    rewriter.block(tree.body, "")
    if rewriter.faults and code.file == ledger.own.file:
        raise ExceptionGroup("The file has assertions that cannot fail.", rewriter.faults)
    return compile(tree, code.file, "exec", dont_inherit=True, optimize=0), rewriter.globals


def _at(new: Node, old: ast.stmt | ast.expr) -> Node:
    new.lineno, new.col_offset = old.lineno, old.col_offset
    new.end_lineno, new.end_col_offset = old.end_lineno, old.end_col_offset
    return new


class _Rewriter:
    def __init__(self, ledger: Ledger, code: Code) -> None:
        self.ledger = ledger
        self.code = code
        self.globals: dict[str, Any] = {}
        self.imports: dict[str, str] = {}
        self.faults: list[Unsound] = []

    def block(self, body: list[Any], owner: str) -> None:
        for index, node in enumerate(body):
            inner = owner
            match node:
                case ast.Assert():
                    body[index] = self.rewrite_assert(node, owner)
                case ast.Expr() | ast.Return() | ast.Assign() | ast.AugAssign() if node.value:
                    self.rewrite_verdict(node.value)
                    if isinstance(node.value, ast.Call) and type(node) in (ast.Expr, ast.Return):
                        self.rewrite_call(node.value, owner)
                case ast.With():
                    for item in node.items:
                        if isinstance(item.context_expr, ast.Call):
                            self.rewrite_call(item.context_expr, owner)
                case ast.Import():
                    self.imports |= {a.asname: a.name for a in node.names if a.asname}
                case ast.ImportFrom(module="lemmary", names=[ast.alias(name="*")]):
                    self.imports |= API
                case ast.ImportFrom():
                    self.imports |= {
                        a.asname or a.name: f"{node.module}.{a.name}" for a in node.names
                    }
                case ast.For(iter=ast.Call() as call) if self.calls(call, *LOOPS):
                    self.report(vacuity.in_loop(node, call), node)
                case ast.FunctionDef() | ast.AsyncFunctionDef():
                    inner = owner or node.name
                    if any(self.calls(d, "lemmary.sample") for d in node.decorator_list):
                        names = [[a.arg] for a in node.args.args + node.args.kwonlyargs]
                        self.report(vacuity.in_cases(names, node.body), node)
            for field in "body", "handlers", "cases", "orelse", "finalbody":
                if children := getattr(node, field, None):
                    self.block(children, inner)

    def rewrite_assert(self, node: ast.Assert, owner: str) -> ast.stmt:
        self.report(vacuity.in_test(node.test), node)
        assertion = self.assertion(node, owner)
        failure = self.method(assertion, "failure", node, *filter(None, [node.msg]))
        false = _at(ast.UnaryOp(ast.Not(), self.condition(node.test, assertion)), node)
        guard = _at(ast.If(false, [_at(ast.Raise(failure), node)], []), node)
        return _at(ast.With([ast.withitem(self.name(assertion, node))], [guard]), node)

    def rewrite_call(self, call: ast.Call, owner: str) -> None:
        dotted = self.dotted(call.func)
        name = dotted.rpartition(".")[2]
        if dotted in MUST_RUN or name.startswith("assert_"):
            self.report(vacuity.in_call(call, name), call)
            assertion = self.assertion(call, owner)
            self.probe(assertion, call, [])
            call.func = self.method(assertion, "reached", call.func, call.func)

    def rewrite_verdict(self, node: ast.expr) -> None:
        """Look for floats in a comparison that is kept or returned: an assert may read it later."""
        match node:
            case ast.Compare(ops=[ast.In() | ast.NotIn() | ast.Is() | ast.IsNot()]):
                pass
            case ast.Compare():
                node.left, *node.comparators = map(self.operand, [node.left, *node.comparators])
            case ast.BoolOp():
                for value in node.values:
                    self.rewrite_verdict(value)
            case ast.UnaryOp(operand=inner) | ast.GeneratorExp(elt=inner) | ast.ListComp(elt=inner):
                self.rewrite_verdict(inner)
            case ast.Call() if vacuity.callee(node) in QUANTIFIERS:
                for part in getattr(node.func, "value", node.func), *node.args:
                    self.rewrite_verdict(part)
            case ast.Call() if vacuity.callee(node) in TOLERANT:
                node.args = list(map(self.operand, node.args))

    def operand(self, node: ast.expr) -> ast.expr:
        plain = isinstance(node, ast.Constant) and not isinstance(node.value, float)
        if plain or isinstance(node, ast.Starred):
            return node
        return self.method(self.ledger, "operand", node, node)

    def condition(self, node: ast.expr, assertion: Assertion) -> ast.expr:
        """`node`, whose value is about to be taken as true or false."""
        match node:
            case ast.BoolOp():
                node.values = [self.condition(value, assertion) for value in node.values]
                return node
            case ast.UnaryOp(op=ast.Not()):
                node.operand = self.condition(node.operand, assertion)
                return node
        return self.method(assertion, "truth", node, self.watched(node, assertion))

    def watched(self, node: ast.expr, assertion: Assertion) -> ast.expr:
        """`node`, with a probe on the operands of each comparison or call that decides it."""
        match node:
            case ast.Compare():
                probe = self.probe(assertion, node, [node.left, *node.comparators])
                node.left, *node.comparators = self.operands(probe)
                return self.method(probe, "compared", node, node)
            case ast.GeneratorExp() | ast.ListComp():
                node.elt = self.watched(node.elt, assertion)
            case ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
                return self.condition(node, assertion)
            case ast.Call() if vacuity.callee(node) in QUANTIFIERS:
                if isinstance(node.func, ast.Attribute):
                    node.func.value = self.watched(node.func.value, assertion)
                node.args[:1] = [self.watched(arg, assertion) for arg in node.args[:1]]
                self.route(node, self.probe(assertion, node, []))
            case ast.Call() if not any(isinstance(arg, ast.Starred) for arg in node.args):
                probe = self.probe(assertion, node, node.args)
                node.args = self.operands(probe)
                if vacuity.callee(node) in TOLERANT:
                    self.route(node, probe)
        return node

    def route(self, call: ast.Call, probe: Probe) -> None:
        call.args.insert(0, call.func)
        call.func = self.method(probe, "call", call).func

    def operands(self, probe: Probe) -> list[ast.expr]:
        return [
            self.method(probe, "next" if index else "first", operand, operand)
            for index, operand in enumerate(probe.operands)
        ]

    def assertion(self, node: ast.stmt | ast.expr, owner: str) -> Assertion:
        assertion = Assertion(self.ledger, self.code, node, owner)
        if assertion.own:
            self.ledger.assertions.append(assertion)
        return assertion

    def probe(self, assertion: Assertion, node: ast.expr, operands: list[ast.expr]) -> Probe:
        assertion.probes.append(Probe(self.ledger, node, operands))
        return assertion.probes[-1]

    def name(self, target: object, at: ast.stmt | ast.expr) -> ast.Name:
        name = f"@{id(target)}"  # No author can write this name.
        self.globals[name] = target
        return _at(ast.Name(name, ast.Load()), at)

    def method(
        self, target: object, name: str, at: ast.stmt | ast.expr, *args: ast.expr
    ) -> ast.Call:
        function = _at(ast.Attribute(self.name(target, at), name, ast.Load()), at)
        # Python gives a method call the line on which its attribute ends.
        function.end_lineno, function.end_col_offset = at.lineno, at.col_offset
        return _at(ast.Call(function, list(args), []), at)

    def dotted(self, node: ast.expr) -> str:
        if isinstance(node, ast.Attribute):
            return f"{self.dotted(node.value)}.{node.attr}"
        return self.imports.get(node.id, node.id) if isinstance(node, ast.Name) else ""

    def calls(self, node: ast.expr, *names: str) -> bool:
        return isinstance(node, ast.Call) and self.dotted(node.func) in names

    def report(self, findings: Iterable[vacuity.Finding], node: ast.stmt | ast.expr) -> None:
        self.faults += [Unsound(*finding, (self.code.file, node.lineno)) for finding in findings]
