"""The names under which a check gives its values."""

import re
from functools import lru_cache
from typing import NamedTuple

from lemmary.checks.relations import grammar
from lemmary.checks.relations import vocabulary as tex
from lemmary.checks.relations.errors import ConfirmError, Undecided
from lemmary.checks.relations.tokens import closing, outermost, spell, tokenize


class Key(NamedTuple):
    name: str
    step: str | None = None
    """The only step in which the value applies; "" is the statement."""

    def tex(self) -> str:
        name = self.name.replace(r"\sum_", r"\text{range of }")
        if self.step is None:
            return name
        return rf"{name}\text{{ ({f'step {self.step}' if self.step else 'statement'})}}"


def index_key(variable: str) -> str:
    """The name of the range of an index that is displayed without limits."""
    return rf"\sum_{{{variable}}}"


@lru_cache(maxsize=4096)
def read_key(text: str) -> Key:
    if not isinstance(text, str):
        raise ConfirmError(f"A name must be a string of TeX, and {text!r} is not.")
    if re.search(r"[\x00-\x1f]", text):
        raise ConfirmError(f'The name {text!r} holds a control character: write it as r"…".')
    written, at, step = (part.strip() for part in text.partition("@"))
    try:
        name = _name(written)
    except Undecided:
        name = ""
    if not name:
        hint = f' Did you mean r"\\{written}"?' if "\\" + written.split("_")[0] in tex.GREEK else ""
        raise ConfirmError(
            f"{written} is not a name. A value goes under a name such as V_1 or \\hat\\theta, "
            f"or under a name with its brackets, such as R(3,3).{hint}"
        )
    return Key(name, ("" if step == "statement" else step) if at else None)


def _name(written: str) -> str:
    tokens = tokenize(written)
    if not tokens:
        return ""
    first = tokens[0].text
    if first in tex.BIG_OPERATORS and spell(tokens[1:2]) == "_":
        index = grammar.name(tokens[3:-1] if spell(tokens[2:3]) == "{" else tokens[2:])
        if index:
            return index_key(index.key)
    cut = next((i for i, text in outermost(tokens) if text in ("(", "[", r"\{")), len(tokens))
    head = grammar.name(tokens[:cut])
    if (
        first in tex.FUNCTIONS | tex.BIG_OPERATORS | tex.commands("sqrt frac binom infty emptyset")
        or (head and head.key in tex.NUMBER_SETS | {r"\mathrm{e}"})
        or (head and head.base in tex.NUMBER_SETS and head.key == head.base + "_{+}")
        or (head and head.base == "I" and len(head.indices) == 1)
        or (head and head.base in tex.INDICATORS and cut < len(tokens))
    ):
        raise ConfirmError(f"{written} is built in, and cannot be rebound.")
    if not head or (cut < len(tokens) and closing(tokens, cut) != len(tokens) - 1):
        return ""
    return head.key + spell(tokens[cut:])
