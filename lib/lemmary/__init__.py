"""Lemmary: mathematics that can be trusted. These are the names that a check imports."""

from importlib import import_module
from typing import TYPE_CHECKING

_HOMES = {
    "check": "modules",
    "confirm": "confirming",
    "draws": "sampling",
    "figure": "attachments",
    "grid": "grids",
    "identity": "identities",
    "prove": "proofs",
    "refute": "demands",
    "require": "demands",
    "sample": "sampling",
    "table": "attachments",
    "use": "modules",
}
__all__ = list(_HOMES)

if TYPE_CHECKING:
    from lemmary.checks.api.attachments import figure as figure
    from lemmary.checks.api.attachments import table as table
    from lemmary.checks.api.confirming import confirm as confirm
    from lemmary.checks.api.demands import refute as refute
    from lemmary.checks.api.demands import require as require
    from lemmary.checks.api.grids import grid as grid
    from lemmary.checks.api.identities import identity as identity
    from lemmary.checks.api.modules import check as check
    from lemmary.checks.api.modules import use as use
    from lemmary.checks.api.proofs import prove as prove
    from lemmary.checks.api.sampling import draws as draws
    from lemmary.checks.api.sampling import sample as sample
else:

    def __getattr__(name: str) -> object:
        # Lazy, because every command imports this package and few of them run a check.
        if name not in _HOMES:
            raise AttributeError(f"module 'lemmary' has no attribute {name!r}")
        return getattr(import_module(f"lemmary.checks.api.{_HOMES[name]}"), name)
