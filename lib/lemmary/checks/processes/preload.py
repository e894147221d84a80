"""The imports that a template makes once, so that its children need not."""

import gc
import importlib
import re
from collections.abc import Iterable
from contextlib import suppress

CHILD = "lemmary.checks.processes.child"
# sympy imports the last three only when it first adds, multiplies or assumes something.
_SYMPY = ("sympy", "sympy.tensor.tensor", "sympy.sets.setexpr", "sympy.assumptions.wrapper")
_MODULES = {
    "fractions": ("fractions",),
    "numpy": ("numpy", "numpy.random"),
    "testing": ("numpy.testing",),
    "mpmath": ("mpmath",),
    "sympy": _SYMPY,
    "confirm": (*_SYMPY, "lemmary.checks.relations.page"),
    "draws": ("numpy", "numpy.random"),
    "hypothesis": ("hypothesis", "hypothesis.strategies"),
    "networkx": ("networkx",),
    "scipy": ("numpy", "numpy.random"),
    "pytest": ("pytest",),
    "z3": ("z3",),
    "matplotlib": ("numpy.random", "matplotlib.pyplot", "matplotlib.backends.backend_svg"),
}
"""What to load when a word occurs in a job's code. Templates are not confined, so a check never
names a module here. A word that is missed costs only time."""
_WORDS = re.compile(rf"\b(?:{'|'.join(_MODULES)})\b")


def wanted_by(sources: Iterable[str]) -> tuple[str, ...]:
    words = {word for source in sources for word in _WORDS.findall(source)}
    return CHILD, *(name for word, names in _MODULES.items() if word in words for name in names)


def load(names: tuple[str, ...]) -> None:
    gc.disable()
    for name in names:
        # The check that needs the module meets the same error, and reports it at its own line.
        with suppress(Exception):
            importlib.import_module(name)
    gc.enable()
