"""Fit a YAML tree to a msgspec Struct, reading each scalar by its field's own type."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import inspect

from lemmary.model.diagnostic import Refusal
from lemmary.model.spelling import suggestion
from lemmary.reading.yaml_tree import QUOTING, KeyPath, Tree

S = TypeVar("S", bound=msgspec.Struct)
Complain = Callable[[KeyPath, str], None]
Reader = Callable[[Any, KeyPath, Complain], Any]
"""Returns None for a value that is absent or that it has complained of."""

BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
SPELLINGS = {
    "literature-sourced": "literature-derived",
    "ai-adapted": "ai-altered",
    "false": "off",
}


def conform(tree: Tree, schema: type[S], problems: list[Refusal]) -> S | None:
    """The Struct, less any field that is wrong; None when a required field is."""

    def complain(path: KeyPath, message: str) -> None:
        name = ".".join(part for part in path if isinstance(part, str))
        problems.append(Refusal("bad-field", f"`{name}` {message}", tree.line(*path)))

    value: S | None = _root(schema)(tree.data, (), complain)
    return value


@cache
def _root(schema: type) -> Reader:
    return _reader(inspect.type_info(schema))


def _reader(kind: inspect.Type) -> Reader:
    match kind:
        case inspect.Metadata():
            return _reader(kind.type)
        case inspect.UnionType():
            return _reader(next(t for t in kind.types if not isinstance(t, inspect.NoneType)))
        case inspect.StructType():
            return _struct(kind)
        case inspect.ListType() | inspect.VarTupleType():
            return _sequence(_reader(kind.item_type))
        case inspect.DictType():
            return _mapping(_reader(kind.value_type))
        case inspect.LiteralType():
            return _choice({str(value): value for value in kind.values})
        case inspect.BoolType():
            return _choice(BOOLEANS, "true, false")
        case inspect.IntType() | inspect.FloatType():
            return _number(kind)
    return _text


def _text(value: Any, path: KeyPath, complain: Complain) -> str | None:
    if type(value) is str:
        return value.strip()
    if value is not None:
        opening = "a leading `[`" if isinstance(value, list) else "`: ` or a leading `{`"
        complain(path, f"must be text, but YAML reads {opening} as a collection. {QUOTING}")
    return None


def _choice(choices: dict[str, Any], listed: str = "") -> Reader:
    def read(value: Any, path: KeyPath, complain: Complain) -> Any:
        if not (text := _text(value, path, complain)):
            return None
        word = text.lower().replace(" ", "-").replace("_", "-")
        word = word if word in choices else SPELLINGS.get(word, word)
        if word not in choices:
            options = listed or ", ".join(choices)
            complain(path, f"is `{text}`, and must be one of: {options}.")
        return choices.get(word)

    return read


def _number(kind: inspect.IntType | inspect.FloatType) -> Reader:
    bounds = msgspec.Meta(**{name: getattr(kind, name) for name in ("gt", "ge", "lt", "le")})
    base: Any = int if isinstance(kind, inspect.IntType) else float

    def read(value: Any, path: KeyPath, complain: Complain) -> Any:
        if not (text := _text(value, path, complain)):
            return None
        try:
            return msgspec.convert(text, Annotated[base, bounds], strict=False)
        except msgspec.ValidationError as error:
            reason = str(error).replace("got `str`", "in digits alone")
            complain(path, f"is `{text}`. {reason}.")
            return None

    return read


def _sequence(element: Reader) -> Reader:
    def read(value: Any, path: KeyPath, complain: Complain) -> tuple[Any, ...] | None:
        if type(value) is list:
            values = [element(v, (*path, i), complain) for i, v in enumerate(value)]
        else:
            values = [] if value == "false" else [element(value, path, complain)]
        return tuple([v for v in values if v is not None])

    return read


def _is_mapping(value: Any, path: KeyPath, complain: Complain) -> bool:
    if type(value) is not dict and value not in (None, "false", "", []):
        complain(path, "must hold lines of the form `key: value`.")
    return type(value) is dict


def _mapping(element: Reader) -> Reader:
    def read(value: Any, path: KeyPath, complain: Complain) -> dict[str, Any] | None:
        if not _is_mapping(value, path, complain):
            return None
        values = {key: element(v, (*path, key), complain) for key, v in value.items()}
        return {key: v for key, v in values.items() if v is not None}

    return read


def _struct(kind: inspect.StructType) -> Reader:
    fields = {field.encode_name: (field.name, _reader(field.type)) for field in kind.fields}
    required = [field for field in kind.fields if field.required]
    # A bare string may stand for a Struct whose text field says so, as a title does for a source.
    bare = getattr(kind.cls, "BARE", None)

    def read(value: Any, path: KeyPath, complain: Complain) -> Any:
        if bare and type(value) is str:
            value = {bare: value}
        if not _is_mapping(value, path, complain):
            return None
        given = {}
        for key, child in value.items():
            if key in fields:
                name, reader = fields[key]
                if (parsed := reader(child, (*path, key), complain)) is not None:
                    given[name] = parsed
            elif kind.forbid_unknown_fields:
                hint = suggestion(key, fields) or f" The keys are: {', '.join(fields)}."
                complain((*path, key), f"is not a known key.{hint}")
        missing = [field for field in required if field.name not in given]
        for field in missing:
            typed = value.get(field.encode_name)
            # Any other value that was not read has had its complaint.
            if typed in (None, "false", []) or (type(typed) is str and not typed.strip()):
                complain((*path, field.encode_name), "is required.")
        return None if missing else kind.cls(**given)

    return read
