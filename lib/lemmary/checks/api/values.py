"""What can be told about a value. A library that is not loaded has no values, so none is loaded."""

import math
import sys
from collections.abc import Mapping
from fractions import Fraction
from numbers import Number, Rational
from typing import Any

PLAIN = frozenset({int, bool, str, Fraction, type(None)})
LONGEST = 300


def is_a(value: object, module: str, *names: str) -> bool:
    """Whether `value` is an instance of one of these classes of `module`."""
    loaded = sys.modules.get(module)
    return loaded is not None and isinstance(value, tuple(getattr(loaded, n) for n in names))


def is_boolean(value: object) -> bool:
    return (
        isinstance(value, bool)
        or is_a(value, "numpy", "bool_")
        or is_a(value, "sympy.logic.boolalg", "BooleanAtom")
    )


def has_float(value: Any) -> bool:
    """Whether rounding may have touched `value`."""
    if type(value) in PLAIN or isinstance(value, Rational):
        return False
    if isinstance(value, float):
        return not math.isinf(value)
    if isinstance(value, Mapping):
        return any(map(has_float, value.items()))
    if isinstance(value, list | tuple | set | frozenset):
        return any(map(has_float, value))
    if is_a(value, "numpy", "ndarray"):
        kind = value.dtype.kind
        return kind in "fc" or (kind == "O" and any(map(has_float, value.flat)))
    if is_a(value, "sympy", "Basic", "MatrixBase"):
        return bool(value.has(sys.modules["sympy"].Float))
    return isinstance(value, Number)


def has_nan(value: Any) -> bool:
    if isinstance(value, float):
        return math.isnan(value)
    if is_a(value, "numpy", "ndarray", "inexact"):
        return value.dtype.kind in "fc" and bool((value != value).any())
    return is_a(value, "sympy.core.numbers", "NaN")


def show(value: object) -> str:
    """`value` on one short line."""
    try:
        plain = isinstance(value, Fraction) or is_a(value, "numpy", "generic")
        text = " ".join((str(value) if plain else repr(value)).split())
    except Exception:  # An author's `__repr__`, or an integer with too many digits.
        text = f"<{type(value).__name__}>"
    return text if len(text) <= LONGEST else f"{text[: LONGEST - 40]} … {text[-37:]}"


def show_all(values: Mapping[str, object]) -> str:
    return ", ".join(f"{name} = {show(value)}" for name, value in values.items())
