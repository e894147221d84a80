"""What a term can stand for, besides a sympy number, a tuple, a label and a truth value."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import sympy

Value = Any
Scalar = Any
"""A real sympy expression."""


@dataclass(frozen=True)
class Matrix:
    rows: tuple[tuple[Scalar, ...], ...]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    def entries(self) -> list[Scalar]:
        return [entry for row in self.rows for entry in row]

    def transposed(self) -> "Matrix":
        return Matrix(tuple(zip(*self.rows, strict=True)))


@dataclass(frozen=True)
class FiniteSet:
    members: frozenset[Value]
    """Two of them may be equal in value, unless all are plain."""

    @cached_property
    def is_plain(self) -> bool:
        return all(map(is_plain, self.members))

    @cached_property
    def forms(self) -> set[object]:
        return set(map(form, self.members))


@dataclass(frozen=True)
class Interval:
    low: Scalar
    high: Scalar
    ends: str


@dataclass(frozen=True)
class Region:
    """A set of which only membership can be asked."""

    tex: str
    contains: Callable[[Value], bool] = field(compare=False)


@dataclass(frozen=True)
class Function:
    """A callable or a dict. Its results are compared as they are used, and it never is."""

    name: str
    rule: Callable[..., object] | Mapping[tuple[Value, ...], object] = field(compare=False)
    source: str | None = field(compare=False)
    """The name that the check gave it under; None in a law, where it differs by outcome."""


@dataclass(frozen=True)
class Law:
    """A finite probability space: each outcome's probability, and the values that names take."""

    outcomes: tuple[tuple[Scalar, tuple[tuple[str, Value], ...]], ...]


@dataclass(frozen=True)
class Opaque:
    """An object that only the check's own functions understand."""

    name: str
    content: object = field(compare=False)


@dataclass(frozen=True)
class Unusable:
    """A float or the like. Every relation that reads it is unconfirmed."""

    reason: str


def is_scalar(value: Value) -> bool:
    return isinstance(value, sympy.Expr)


def is_plain(value: Value) -> bool:
    """Whether the value equals another plain value only when Python says so."""
    if isinstance(value, FiniteSet):
        return value.is_plain
    if isinstance(value, tuple):
        return len(value) > 1 and all(map(is_plain, value))
    return isinstance(value, str | sympy.Rational)


def form(value: Value) -> object:
    """Values of two forms may be equal in ways that Python does not see, as 0 and (0, 0) are."""
    if isinstance(value, tuple):
        return tuple(map(form, value))
    return "number" if is_scalar(value) else type(value)


def scalars(value: Value) -> list[Scalar]:
    """Every number in a value."""
    if isinstance(value, Matrix):
        return value.entries()
    if isinstance(value, Interval):
        return [value.low, value.high]
    if isinstance(value, tuple | FiniteSet):
        parts = value if isinstance(value, tuple) else value.members
        return [found for part in parts for found in scalars(part)]
    return [value] if is_scalar(value) else []


def symbols(value: Value) -> set[Any]:
    return {symbol for number in scalars(value) for symbol in number.free_symbols}


def ordered(members: frozenset[Value]) -> list[Value]:
    """In an order that does not depend on hashing."""
    return sorted(members, key=lambda m: (0, m) if isinstance(m, sympy.Rational) else (1, show(m)))


def show(value: Value) -> str:
    """The value in TeX."""
    match value:
        case sympy.Rational():
            numerator = _digits(abs(value.p))
            fraction = numerator if value.q == 1 else rf"\frac{{{numerator}}}{{{_digits(value.q)}}}"
            return f"-{fraction}" if value.p < 0 else fraction
        case sympy.Expr():
            if any(max(abs(r.p), r.q).bit_length() > 2_000 for r in value.atoms(sympy.Rational)):
                return _words("a long expression")
            return str(sympy.latex(value))
        case tuple():
            return f"({','.join(map(show, value))})"
        case Matrix():
            rows = r"\\".join("&".join(map(show, row)) for row in value.rows)
            return rf"\begin{{pmatrix}}{rows}\end{{pmatrix}}"
        case FiniteSet():
            return rf"\{{{','.join(map(show, ordered(value.members)))}\}}"
        case Interval():
            return f"{value.ends[0]}{show(value.low)},{show(value.high)}{value.ends[1]}"
        case Region():
            return value.tex
        case Function() | Opaque():
            return str(value.name)
        case Law():
            return r";\ ".join(
                show(probability) + ":" + ",".join(f"{name}={show(v)}" for name, v in values)
                for probability, values in value.outcomes
            )
    return _words(str(value))


def subscript_key(base: str, indices: list[Value]) -> str:
    base = f"{{{base}}}" if "_" in base else base
    return f"{base}_{{{','.join(map(show, indices))}}}"


def _digits(number: int) -> str:
    # Python refuses to print an integer of more than 4,300 digits.
    if number.bit_length() > 2_000:
        return rf"\dots{number % 10**20:020}\text{{ ({number.bit_length()} bits)}}"
    return str(number)


def _words(text: str) -> str:
    return r"\text{" + re.sub(r"[^\w .,:()'+-]", "?", text).replace("_", r"\_") + "}"
