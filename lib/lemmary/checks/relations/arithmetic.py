"""Exact arithmetic on real numbers. What is undefined or too large is refused beforehand."""

import math
from collections.abc import Sequence
from functools import reduce

import sympy

from lemmary.checks.relations import limits
from lemmary.checks.relations.enclosures import estimate
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.signs import POSITIVE, ZERO, possible_signs
from lemmary.checks.relations.sizes import power_size, size
from lemmary.checks.relations.values import Matrix, Scalar, Value, is_scalar, show


class TooLarge(Undecided):
    def __init__(self) -> None:
        super().__init__("A number in it is too large.")


def bounded(number: Scalar) -> Scalar:
    if number.is_Rational:
        if max(number.p.bit_length(), number.q.bit_length()) > limits.BITS:
            raise TooLarge
    elif size(number).nodes > limits.EXPRESSION_NODES or size(number).bits > limits.BITS:
        raise TooLarge
    return number


def is_infinite(value: Value) -> bool:
    return value is sympy.S.Infinity or value is sympy.S.NegativeInfinity


def scalar(value: Value) -> Scalar:
    """The value as a finite number. A matrix with one entry is that entry."""
    if isinstance(value, Matrix) and value.shape == (1, 1):
        return value.rows[0][0]
    if isinstance(value, tuple) and len(value) == 1:
        return scalar(value[0])
    if not is_scalar(value) or is_infinite(value):
        raise Undecided(f"A finite number is needed, and {show(value)} is not one.")
    return value


def integer(value: Value) -> int:
    number = scalar(value)
    if not number.is_Integer and not number.free_symbols and not number.is_Rational:
        whole = floor(number)
        number = whole if possible_signs(number - whole) == ZERO else number
    if not number.is_Integer:
        raise Undecided(f"A whole number is needed, and {show(number)} is not one.")
    return int(number)


def add(first: Scalar, second: Scalar) -> Scalar:
    return bounded(first + second)


def multiply(first: Scalar, second: Scalar) -> Scalar:
    return bounded(first * second)


def total(numbers: Sequence[Scalar]) -> Scalar:
    return reduce(add, numbers, sympy.S.Zero)


def reciprocal(number: Scalar) -> Scalar:
    if 0 in possible_signs(number):
        raise Undecided(f"It divides by {show(number)}, which is or may be zero.")
    return bounded(1 / number)


def power(base: Scalar, exponent: Scalar) -> Scalar:
    if base is sympy.E:
        return exp(exponent)
    if base.is_Rational and exponent.is_Integer:
        return _rational_power(reciprocal(base) if exponent.p < 0 else base, abs(exponent.p))
    if power_size(size(base), size(exponent)).bits > limits.BITS:
        raise TooLarge
    if exponent.is_Integer:
        return bounded((reciprocal(base) if exponent < 0 else base) ** abs(exponent))
    degree = math.prod(part.q for part in exponent.atoms(sympy.Rational))
    if size(base).bits > limits.ROOT_BITS or degree * size(base).bits > limits.BITS:
        raise TooLarge
    signs = possible_signs(base)
    if signs == ZERO and possible_signs(exponent) == POSITIVE:
        return sympy.S.Zero
    if (-1 in signs and not exponent.is_integer) or (
        0 in signs and possible_signs(exponent) != POSITIVE
    ):
        raise Undecided(
            f"It takes a root or real power of {show(base)}, which may not be positive."
        )
    return bounded(base**exponent)


def _rational_power(base: Scalar, times: int) -> Scalar:
    if (max(abs(base.p), base.q).bit_length() - 1) * times > limits.BITS:
        raise TooLarge
    if base.q == 1 and abs(base.p) <= 1 and times:
        times = 2 - times % 2
    return bounded(sympy.Rational(base.p**times, base.q**times))


def root(number: Scalar, degree: Scalar = sympy.S(2)) -> Scalar:  # noqa: B008
    if integer(degree) % 2 and possible_signs(number) == {-1}:
        return -root(-number, degree)
    return power(number, reciprocal(degree))


def exp(number: Scalar) -> Scalar:
    if power_size(size(sympy.E), size(number)).bits > limits.BITS:
        raise TooLarge
    # sympy turns exp(c log x) into x^c, which must pass the limits on powers.
    for term in sympy.Add.make_args(number):
        coefficient, rest = term.as_coeff_Mul()
        if isinstance(rest, sympy.log):
            power(rest.args[0], coefficient)
    return bounded(sympy.exp(number))


def log(number: Scalar, base: Scalar | None = None) -> Scalar:
    if base is not None:
        return multiply(log(number), reciprocal(log(base)))
    if possible_signs(number) != POSITIVE:
        raise Undecided(f"It takes the logarithm of {show(number)}, which may not be positive.")
    return bounded(sympy.log(number))


def _piecewise(function: type, *numbers: Scalar) -> Scalar:
    # sympy's time doubles with each such function inside another.
    if len(sympy.Tuple(*numbers).atoms(sympy.Abs, sympy.Max, sympy.Min)) >= limits.CASE_SPLITS:
        raise Undecided("It nests too many maxima or absolute values of symbols.")
    return bounded(function(*numbers, evaluate=function is sympy.Abs))


def absolute(number: Scalar) -> Scalar:
    signs = possible_signs(number)
    if -1 not in signs or 1 not in signs:
        return -number if -1 in signs else number
    if not number.free_symbols:
        raise Undecided(f"The sign of {show(number)} could not be decided.")
    return _piecewise(sympy.Abs, number)


def maximum(first: Scalar, second: Scalar) -> Scalar:
    signs = possible_signs(first - second)
    if -1 not in signs or 1 not in signs:
        return second if -1 in signs else first
    return _piecewise(sympy.Max, first, second)


def minimum(first: Scalar, second: Scalar) -> Scalar:
    signs = possible_signs(first - second)
    if -1 not in signs or 1 not in signs:
        return first if -1 in signs else second
    return _piecewise(sympy.Min, first, second)


def floor(number: Scalar) -> Scalar:
    if number.is_Rational:
        return sympy.Integer(number.p // number.q)
    if number.free_symbols and number.is_integer:
        return number
    if not number.free_symbols:
        near = estimate(number, 512)
        guess = int(near) if abs(near) < 2**400 else 0
        for whole in (guess, guess - 1, guess + 1):
            if -1 not in possible_signs(number - whole) and possible_signs(number - whole - 1) == {
                -1
            }:
                return sympy.Integer(whole)
    raise Undecided(f"The integer part of {show(number)} could not be decided.")


def factorial(number: Scalar) -> Scalar:
    count = integer(number)
    if count < 0:
        raise Undecided("It takes the factorial of a negative number.")
    if count > limits.TERMS:
        raise TooLarge
    return sympy.Integer(math.factorial(count))


def binomial(top: Scalar, bottom: Scalar) -> Scalar:
    chosen = integer(bottom)
    if top.is_Integer and top >= 0:
        chosen = min(chosen, int(top) - chosen)
    if chosen < 0:
        return sympy.S.Zero
    if chosen > limits.TERMS or chosen * size(top).bits > limits.BITS:
        raise TooLarge
    if top.is_Integer and top >= 0:
        return sympy.Integer(math.comb(int(top), chosen))
    return reduce(multiply, [(top - k) / (k + 1) for k in range(chosen)], sympy.S.One)


def modulus(value: Value) -> int:
    if (number := integer(value)) <= 0:
        raise Undecided("A modulus must be positive.")
    return number


def residue(number: Scalar, base: int) -> int:
    """A fraction stands for a product with an inverse."""
    if not number.is_Rational:
        return integer(number) % base
    if math.gcd(number.q, base) != 1:
        raise Undecided(f"{show(number)} has no meaning modulo {show(sympy.Integer(base))}.")
    return int(number.p * pow(number.q, -1, base) % base)
