"""Sums, products and powers of numbers, vectors and matrices. A tuple is a column."""

from collections.abc import Sequence
from functools import reduce

import sympy

from lemmary.checks.relations import arithmetic, limits
from lemmary.checks.relations.arithmetic import scalar
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.signs import ZERO, possible_signs
from lemmary.checks.relations.sizes import size
from lemmary.checks.relations.values import Matrix, Scalar, Value, show


def is_array(value: Value) -> bool:
    return isinstance(value, tuple | Matrix)


def matrix(value: Value) -> Matrix:
    if isinstance(value, Matrix):
        return value
    parts = value if isinstance(value, tuple) else (value,)
    return from_rows([part if isinstance(part, tuple) else (part,) for part in parts])


def from_rows(rows: Sequence[Sequence[Value]]) -> Matrix:
    if len({len(row) for row in rows}) != 1 or not rows[0]:
        raise Undecided("A matrix needs rows of one length.")
    _check_dimension(max(len(rows), len(rows[0])))
    return Matrix(tuple(tuple(map(scalar, row)) for row in rows))


def _check_dimension(count: int) -> None:
    if not 0 < count <= limits.DIMENSION:
        raise Undecided(f"A matrix must have from 1 to {limits.DIMENSION} rows and columns.")


def vector(value: Value) -> list[Scalar]:
    if min((found := matrix(value)).shape) > 1:
        raise Undecided(f"A vector is needed, and {show(value)} is a matrix.")
    return found.entries()


def square(value: Value) -> Matrix:
    if len(set((found := matrix(value)).shape)) > 1:
        raise Undecided(f"A square matrix is needed, and {show(value)} is not one.")
    return found


def mismatch(first: Value, second: Value) -> Undecided:
    return Undecided(f"The shapes of {show(first)} and {show(second)} do not match.")


def diagonal(entries: Sequence[Scalar]) -> Matrix:
    _check_dimension(count := len(entries))
    zeros = (sympy.S.Zero,) * count
    return Matrix(tuple((*zeros[:k], entries[k], *zeros[k + 1 :]) for k in range(count)))


def identity(count: int) -> Matrix:
    _check_dimension(count)
    return diagonal([sympy.S.One] * count)


def add(first: Value, second: Value) -> Value:
    if not is_array(first) and not is_array(second):
        return arithmetic.add(scalar(first), scalar(second))
    if first is sympy.S.Zero or second is sympy.S.Zero:
        return matrix(second if first is sympy.S.Zero else first)
    a, b = matrix(first), matrix(second)
    if a.shape != b.shape:
        raise mismatch(first, second)
    return Matrix(
        tuple(tuple(map(arithmetic.add, x, y)) for x, y in zip(a.rows, b.rows, strict=True))
    )


def negative(value: Value) -> Value:
    return -value if arithmetic.is_infinite(value) else multiply(sympy.S.NegativeOne, value)


def multiply(first: Value, second: Value) -> Value:
    if not is_array(first) and not is_array(second):
        return arithmetic.multiply(scalar(first), scalar(second))
    a, b = matrix(first), matrix(second)
    if (1, 1) in (a.shape, b.shape):
        factor, rest = (scalar(a), b) if a.shape == (1, 1) else (scalar(b), a)
        return Matrix(tuple(tuple(arithmetic.multiply(factor, x) for x in r) for r in rest.rows))
    if a.shape[1] != b.shape[0]:
        raise mismatch(first, second)
    _check_cost(a, b)
    columns = b.transposed().rows
    return Matrix(tuple(tuple(_dot(row, column) for column in columns) for row in a.rows))


def _check_cost(a: Matrix, b: Matrix) -> None:
    sizes = [size(entry) for entry in a.entries() + b.entries()]
    each = max(found.nodes**2 + found.bits / 256 for found in sizes)
    if a.shape[0] * a.shape[1] * b.shape[1] * each > limits.OPERATIONS:
        raise Undecided("A matrix in it is too large.")


def _dot(first: Sequence[Scalar], second: Sequence[Scalar]) -> Scalar:
    return arithmetic.total(list(map(arithmetic.multiply, first, second)))


def inner(first: Value, second: Value) -> Scalar:
    a, b = vector(first), vector(second)
    if len(a) != len(b):
        raise mismatch(first, second)
    return _dot(a, b)


def dot(first: Value, second: Value) -> Value:
    """`\\cdot`: the inner product of two columns, and otherwise the usual product."""
    columns = all(
        is_array(v) and matrix(v).shape[1] == 1 < matrix(v).shape[0] for v in (first, second)
    )
    return inner(first, second) if columns else multiply(first, second)


def divide(first: Value, second: Value) -> Value:
    return multiply(first, arithmetic.reciprocal(scalar(second)))


def power(base: Value, exponent: Value) -> Value:
    if not is_array(base) or matrix(base).shape == (1, 1):
        return arithmetic.power(scalar(base), scalar(exponent))
    found = square(base)
    entries = [row[k] for k, row in enumerate(found.rows)]
    if found == diagonal(entries):
        return diagonal([arithmetic.power(entry, scalar(exponent)) for entry in entries])
    times = arithmetic.integer(exponent)
    if abs(times) > limits.TERMS:
        raise Undecided("A power of a matrix is too large.")
    found, result = inverse(found) if times < 0 else found, identity(len(entries))
    for bit in bin(abs(times))[2:]:
        result = multiply(result, result)
        result = multiply(result, found) if bit == "1" else result
    return result


def determinant(value: Value) -> Scalar:
    found = square(value)
    _check_cost(found, found)
    if all(entry.is_Rational for entry in found.entries()):
        return arithmetic.bounded(sympy.Matrix(found.rows).det())
    if len(found.rows) > limits.SYMBOLIC_DIMENSION:
        raise Undecided("A matrix of symbols or irrational numbers is too large.")
    return _expansion(found)


def _expansion(found: Matrix) -> Scalar:
    """Along the first row: it never divides, so no pivot has to be shown non-zero."""
    if len(found.rows) == 1:
        return found.rows[0][0]
    return _dot(found.rows[0], [_cofactor(found, 0, k) for k in range(len(found.rows))])


def _cofactor(found: Matrix, i: int, j: int) -> Scalar:
    rows = tuple(row[:j] + row[j + 1 :] for k, row in enumerate(found.rows) if k != i)
    return (-1) ** (i + j) * _expansion(Matrix(rows))


def inverse(found: Matrix) -> Matrix:
    factor = arithmetic.reciprocal(determinant(found))
    if all(entry.is_Rational for entry in found.entries()):
        return from_rows(sympy.Matrix(found.rows).inv().tolist())
    count = range(len(found.rows))
    adjugate = Matrix(tuple(tuple(_cofactor(found, j, i) for j in count) for i in count))
    return matrix(multiply(factor, adjugate))


def trace(value: Value) -> Scalar:
    return arithmetic.total([row[k] for k, row in enumerate(square(value).rows)])


def norm(value: Value, kind: str) -> Scalar:
    entries = matrix(value).entries() if kind == "F" else vector(value)
    if len(entries) == 1:
        return arithmetic.absolute(entries[0])
    return arithmetic.root(_dot(entries, entries))


def p_norm(value: Value, p: Value) -> Scalar:
    entries = list(map(arithmetic.absolute, vector(value)))
    if p is sympy.oo:
        return reduce(arithmetic.maximum, entries)
    if -1 in possible_signs((p := scalar(p)) - 1):
        raise Undecided("A p-norm needs p to be at least 1.")
    return arithmetic.power(arithmetic.total([arithmetic.power(x, p) for x in entries]), 1 / p)


def weighted_norm(value: Value, weight: Value) -> Scalar:
    column = tuple(vector(value))
    if square(weight).shape[0] != len(column):
        raise mismatch(value, weight)
    return arithmetic.root(inner(column, multiply(weight, column)))


def is_definite(value: Value, strictly: bool) -> bool:
    """Whether a symmetric matrix is positive definite, or semidefinite, by elimination."""
    found = square(value)
    pairs = zip(found.entries(), found.transposed().entries(), strict=True)
    if any(possible_signs(a - b) != ZERO for a, b in pairs):
        raise Undecided(f"{show(value)} is not known to be symmetric.")
    _check_cost(found, found)
    rows = [list(row) for row in found.rows]
    while rows:
        (pivot, *first), *rows = rows
        signs = possible_signs(pivot)
        beside = [possible_signs(entry) for entry in first]
        if len(signs) > 1 or (signs == ZERO and any(len(each) > 1 for each in beside)):
            raise Undecided(f"The sign of {show(pivot)} could not be decided.")
        if signs == {-1} or (signs == ZERO and (strictly or any(s != ZERO for s in beside))):
            return False
        scale = 0 if signs == ZERO else 1 / pivot
        rows = [
            [arithmetic.add(x, -row[0] * scale * y) for x, y in zip(row[1:], first, strict=True)]
            for row in rows
        ]
    return True
