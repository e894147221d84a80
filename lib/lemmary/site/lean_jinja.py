"""Jinja, less the work for each value and call that Lemmary's templates never need."""

from collections.abc import Callable, MutableMapping
from typing import Any

import jinja2
from jinja2 import compiler, nodes, runtime
from markupsafe import Markup, escape


def printed(value: object) -> str:
    """`escape` for a value that goes straight to the output, and so need not be made Markup."""
    if type(value) is Markup:
        return value
    if type(value) is not str:
        return escape(value)
    text = value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace("'", "&#39;").replace('"', "&#34;")


class CodeGenerator(compiler.CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: compiler.Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import printed as escape")


class Context(runtime.Context):
    def call(
        self,
        function: Callable[..., Any],
        /,
        *args: Any,
        _loop_vars: object = None,
        _block_vars: object = None,
        **keywords: Any,
    ) -> Any:
        """No function that a template can reach asks to be passed the context."""
        return function(*args, **keywords)


class Environment(jinja2.Environment):
    code_generator_class = CodeGenerator
    context_class = Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's ChainMap is walked on every render. Our globals are set before any is loaded."""
        return {**self.globals, **(d or {})}
