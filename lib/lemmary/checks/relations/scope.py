"""What names mean while one relation is evaluated, and which of them it read."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

import sympy

from lemmary.checks.relations import algebra, arithmetic, limits
from lemmary.checks.relations.conversion import convert, to_python
from lemmary.checks.relations.errors import ConfirmError, Missing, Undecided
from lemmary.checks.relations.keys import Key
from lemmary.checks.relations.sizes import size
from lemmary.checks.relations.tree import Name, Node
from lemmary.checks.relations.values import (
    FiniteSet,
    Function,
    Matrix,
    Unusable,
    Value,
    is_plain,
    scalars,
    show,
    subscript_key,
    symbols,
)

_FIRST_SYMBOL = re.compile(r"[^_^']+")


class Scope:
    def __init__(
        self, values: Mapping[Key, Value], step: str, constants: Mapping[str, Value]
    ) -> None:
        self.values = values
        self.step = step
        self.constants = constants
        self.variables: dict[str, Value] = {}
        """What sums, sets and quantifiers have bound."""
        self.reads: dict[Key, Value] = {}
        self.work = 0.0

    def spend(self, value: Value) -> Value:
        """Count the work of making a value."""
        if isinstance(value, sympy.Rational):
            self.work += 1 + (max(value.p.bit_length(), value.q.bit_length()) / 2048) ** 2
        elif isinstance(value, sympy.Expr):
            self.work += 50 + size(value).nodes + min(size(value).bits, limits.ROOT_BITS) ** 2 / 500
        elif isinstance(value, Matrix):
            self.work += len(value.rows) ** 2 * len(value.rows[0])
        else:
            self.work += 1 + len(value.members if isinstance(value, FiniteSet) else ()) / 2
        if self.work > limits.OPERATIONS:
            raise Undecided(f"It takes more than {limits.OPERATIONS:,} operations.")
        return value

    @contextmanager
    def binding(self, variables: Mapping[str, Value]) -> Iterator[None]:
        outer, self.variables = self.variables, {**self.variables, **variables}
        try:
            yield
        finally:
            self.variables = outer

    def key(self, name: str) -> Key | None:
        for key in (Key(name, self.step), Key(name)):
            if key in self.values:
                return key
        return None

    def has(self, name: str) -> bool:
        return name in self.variables or self.key(name) is not None

    def get(self, name: str) -> Value:
        if name in self.variables:
            return usable(self.variables[name])
        if (key := self.key(name)) is None:
            raise Missing(f"The check gives no value to {name}.")
        self.reads[key] = usable(self.values[key])
        return self.values[key]

    def is_given(self, name: Name) -> bool:
        """Whether there is a value for the name just as it is written."""
        if name.key in self.variables:
            return True
        bound = {first[0] for v in self.variables if (first := _FIRST_SYMBOL.match(v))}
        return self.key(name.key) is not None and name.mentions.isdisjoint(bound)

    def member(self, family: Value, indices: list[Value]) -> Value:
        """`family` at a subscript. Lists and matrices count from 1."""
        if isinstance(family, Function):
            count = _indices_taken(family, indices)
            entry = self.call(family, indices[:count], subscript_key(family.name, indices[:count]))
            return self.member(entry, indices[count:]) if indices[count:] else entry
        if isinstance(family, Matrix):
            family = family.rows if len(indices) > 1 else tuple(algebra.vector(family))
        position = arithmetic.integer(indices[0])
        if not isinstance(family, tuple) or not 1 <= position <= len(family):
            raise Missing(f"{show(family)} has no entry {show(indices[0])}; entries count from 1.")
        entry = family[position - 1]
        return self.member(entry, indices[1:]) if indices[1:] else entry

    def call(self, function: Function, arguments: list[Value], name: str = "") -> Value:
        name = name or f"{function.name}({','.join(map(show, arguments))})"
        if any(isinstance(symbol, sympy.Dummy) for symbol in symbols(tuple(arguments))):
            raise Undecided(f"{function.name} is Python, and cannot be proved for all values.")
        value = usable(convert(name, _result(function, arguments, name), function.source))
        if function.source is None or (source := self.key(function.source)) is None:
            return value
        key = Key(name, source.step)
        if self.reads.setdefault(key, value) != value:
            raise ConfirmError(
                f"{name} takes two values: {show(self.reads[key])} and {show(value)}."
            )
        return value


Evaluate = Callable[[Scope, Node], Value]


def usable(value: Value) -> Value:
    if isinstance(value, Unusable):
        raise Undecided(value.reason)
    return value


def _indices_taken(family: Function, indices: list[Value]) -> int:
    """A family of vectors takes the first index, and leaves the next to the vector."""
    for count in range(len(indices), 0, -1) if len(indices) > 1 else ():
        if isinstance(family.rule, Mapping):
            if tuple(indices[:count]) in family.rule:
                return count
        else:
            with suppress(TypeError, ValueError):
                inspect.signature(family.rule).bind(*indices[:count])
                return count
    return len(indices)


def _result(function: Function, arguments: list[Value], name: str) -> object:
    if isinstance(function.rule, Mapping):
        key = tuple(arguments)
        if len(key) == 1 and algebra.is_array(key[0]):
            key = key[0] if isinstance(key[0], tuple) else tuple(scalars(key[0]))
        if key not in function.rule:
            raise (Missing if all(map(is_plain, key)) else Undecided)(
                f"The check gives no value to {name}."
            )
        return function.rule[key]
    try:
        return function.rule(*map(to_python, arguments))
    except AssertionError:
        raise
    except Exception as error:
        raise Undecided(f"{name} raised {type(error).__name__}: {error}") from error
