"""Lemmary: mathematics that can be trusted. These are the names that a check imports."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "check",
    "confirm",
    "draws",
    "figure",
    "grid",
    "identity",
    "prove",
    "refute",
    "require",
    "sample",
    "table",
    "use",
]

if TYPE_CHECKING:
    from lemmary.checks.api import (
        check,
        confirm,
        draws,
        figure,
        grid,
        identity,
        prove,
        refute,
        require,
        sample,
        table,
        use,
    )
else:

    def __getattr__(name: str) -> object:
        # Lazy, because every command imports this package and few of them run a check.
        if name not in __all__:
            raise AttributeError(f"module 'lemmary' has no attribute {name!r}")
        return getattr(import_module("lemmary.checks.api"), name)
