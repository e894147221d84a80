"""What authors write against. sympy, numpy, Hypothesis, z3 and matplotlib load on first use."""

from lemmary.checks.api.attachments import figure, table
from lemmary.checks.api.confirming import confirm
from lemmary.checks.api.demands import refute, require
from lemmary.checks.api.grids import grid
from lemmary.checks.api.identities import identity
from lemmary.checks.api.modules import check, use
from lemmary.checks.api.proofs import prove
from lemmary.checks.api.sampling import draws, sample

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
