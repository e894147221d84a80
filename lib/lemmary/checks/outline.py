"""What can be told about a check's code without running it."""

import ast
import re
import sys
import warnings
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from lemmary import cache

Use = tuple[str | None, int]
"""The name that a call of `use` spells out, if it does, and its line."""

_THIS_CODE = cache.digest(Path(__file__).read_bytes())


@lru_cache(maxsize=4096)
def calls_of_use(source: str) -> list[Use]:
    """Kept on disk, because parsing would be most of the work of a run that reuses everything."""
    if "use" not in source or not re.search(r"\buse\b", source):
        return []
    name = f"uses/{cache.digest(_THIS_CODE, sys.version, source)}"
    if (found := cache.load(name, list[Use])) is None:
        nodes = list(ast.walk(_parse(source)))
        is_use = _recogniser(nodes, "use")
        calls = [node for node in nodes if isinstance(node, ast.Call) and is_use(node.func)]
        cache.store(name, found := [(_literal(call), call.lineno) for call in calls])
    return found


def check_functions(source: str) -> dict[str, int]:
    """The line of each `@check` function at the top level, by name."""
    statements = _parse(source).body
    is_check = _recogniser([*statements], "check")
    return {
        node.name: decorator.lineno
        for node in statements
        if isinstance(node, ast.FunctionDef)
        for decorator in node.decorator_list
        if is_check(decorator.func if isinstance(decorator, ast.Call) else decorator)
    }


def _literal(call: ast.Call) -> str | None:
    match [*call.args, *(keyword.value for keyword in call.keywords)]:
        case [ast.Constant(value=str(name))] if name.isprintable():
            return name
    return None


def _parse(source: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])  # Running the code reports this, with its line.


def _recogniser(nodes: list[ast.AST], name: str) -> Callable[[ast.expr], bool]:
    """A test for whether an expression means `lemmary.<name>`, under the imports in `nodes`."""
    functions, modules = set(), set()
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module == "lemmary":
            functions |= {a.asname or name for a in node.names if a.name in (name, "*")}
        elif isinstance(node, ast.Import):
            modules |= {a.asname or a.name for a in node.names if a.name == "lemmary"}

    def recognise(expression: ast.expr) -> bool:
        match expression:
            case ast.Name(id=function):
                return function in functions
            case ast.Attribute(value=ast.Name(id=module), attr=attribute):
                return module in modules and attribute == name
        return False

    return recognise
