"""TeX macros. They are expanded on reading, so the page, `confirm` and reviews see the same TeX."""

import re
from itertools import accumulate

from lemmary.model.diagnostic import Refusal
from lemmary.model.library import Macro
from lemmary.reading.limits import FORMULA_CHARACTERS, MACRO_EXPANSIONS, MACRO_GROWTH_PER_FILE

TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|#[1-9#]|.", re.S)
COMMAND = re.compile(r"\\[a-zA-Z]+|\\.", re.S)
COMMENT = re.compile(r"(\\.)|%.*")
DEFINERS = frozenset(
    {
        r"\newcommand",
        r"\renewcommand",
        r"\providecommand",
        r"\def",
        r"\gdef",
        r"\DeclareMathOperator",
    }
)

# What LaTeX preambles wrap their definitions in. Both mean nothing inside a formula.
WRAPPERS = {r"\ensuremath": Macro("#1", 1), r"\xspace": Macro("")}
ARITIES = {
    **{rf"\{kind}{name}": 2 for kind in ("", "d", "t") for name in ("frac", "binom")},
    **{rf"\math{font}": 1 for font in ("bb", "bf", "cal", "frak", "it", "rm", "scr", "sf")},
    **{rf"\{name}": 1 for name in ("bar", "dot", "hat", "tilde", "vec", "sqrt", "boldsymbol")},
    **{rf"\{name}": 1 for name in ("overline", "underline", "widehat", "widetilde", "pmod")},
}
"""TeX hands these a macro whole: `\\frac\\a\\b` has two arguments, however long each expands."""


class Tokens:
    """What is left of some TeX, with the next token last."""

    def __init__(self, tex: str) -> None:
        self.stack: list[str] = TOKEN.findall(tex)[::-1]

    def peek(self) -> str:
        while self.stack and self.stack[-1].isspace():
            self.stack.pop()
        return self.stack[-1] if self.stack else ""

    def accept(self, token: str) -> bool:
        return self.peek() == token and bool(self.stack.pop())

    def until(self, closer: str, owner: str) -> list[str]:
        taken: list[str] = []
        depth = 0
        while self.stack:
            token = self.stack.pop()
            if token == closer and not depth:
                return taken
            depth += (token == "{") - (token == "}")
            taken.append(token)
        raise Refusal("macro", f"An argument of `{owner}` lacks its closing `{closer}`.")

    def argument(self, owner: str) -> list[str]:
        if self.peek() in ("", "}"):
            raise Refusal("macro", f"`{owner}` lacks an argument.")
        return self.until("}", owner) if self.accept("{") else [self.stack.pop()]

    def optional(self, owner: str) -> list[str] | None:
        return self.until("]", owner) if self.accept("[") else None


class Scope:
    """The library's macros, and those that one file adds for itself."""

    def __init__(self, shared: dict[str, Macro]) -> None:
        self.macros = WRAPPERS | shared
        self.names = self.macros.keys() | DEFINERS
        self.growth = 0

    def expand(self, tex: str) -> str:
        if self.names.isdisjoint(COMMAND.findall(tex)):
            return tex
        tokens, done, expansions, size = Tokens(without_comments(tex)), [], 0, len(tex)
        while tokens.stack:
            token = tokens.stack.pop()
            if token in DEFINERS:
                self.define(token, tokens)
            elif token in self.names:
                body = self._body(token, tokens)
                added = sum(map(len, body))
                expansions, size = expansions + 1, size + added
                self._grow(added)
                if expansions > MACRO_EXPANSIONS or size > FORMULA_CHARACTERS:
                    # A runaway is slow to find, so a file gets to try it only a few times.
                    self.growth += MACRO_GROWTH_PER_FILE // 20
                    raise Refusal(
                        "limit",
                        f"Expanding `{token}` takes more than {MACRO_EXPANSIONS:,} steps or "
                        f"{FORMULA_CHARACTERS:,} characters. Does a macro use itself?",
                    )
                tokens.stack += reversed(body)
            else:
                done.append(token)
                if token in ARITIES:
                    self._brace_arguments(tokens, ARITIES[token])
        return _join(done).strip()

    def _brace_arguments(self, tokens: Tokens, count: int) -> None:
        stack, at = tokens.stack, len(tokens.stack) - 1
        for _ in range(count):
            while at >= 0 and stack[at].isspace():
                at -= 1
            if at >= 0 and (macro := self.macros.get(stack[at])) and not macro.arity:
                stack[at : at + 1] = "}", stack[at], "{"
            elif at >= 0 and stack[at] == "{":
                start, depth = at, 1
                while depth and (at := at - 1) >= 0:
                    depth += (stack[at] == "{") - (stack[at] == "}")
                self._grow(start - at)
            at -= 1

    def _grow(self, work: int) -> None:
        self.growth += work
        if self.growth > MACRO_GROWTH_PER_FILE:
            limit = f"{MACRO_GROWTH_PER_FILE:,} characters"
            raise Refusal("limit", f"Macros add more than {limit} to this file.")

    def _body(self, name: str, tokens: Tokens) -> list[str]:
        macro, arguments = self.macros[name], []
        self._grow(len(macro.body) + len(macro.default or ""))
        if macro.default is not None:
            given = tokens.optional(name)
            arguments.append(TOKEN.findall(macro.default) if given is None else given)
        arguments += [tokens.argument(name) for _ in range(macro.arity - len(arguments))]
        values = {f"#{n}": argument for n, argument in enumerate(arguments, 1)} | {"##": ["#"]}
        body: list[str] = []
        for token in TOKEN.findall(macro.body):
            body += values.get(token, (token,))
            if len(body) > FORMULA_CHARACTERS:
                break
        return body

    def define(self, definer: str, tokens: Tokens) -> None:
        starred = tokens.accept("*")
        name = "".join(tokens.argument(definer)).strip()
        if not COMMAND.fullmatch(name):
            raise Refusal("macro", f"`{definer}` must be followed by a name such as `\\R`.")
        arity, default = 0, None
        if definer.endswith("def"):
            while tokens.accept(f"#{arity + 1}"):
                arity += 1
            if tokens.peek() != "{":
                raise Refusal("macro", f"`{name}` may take only plain parameters: #1#2…")
        elif (count := tokens.optional(name)) is not None:
            if not re.fullmatch("[0-9]", digit := "".join(count).strip()):
                raise Refusal("macro", f"`{name}` may take 0 to 9 arguments.")
            arity, default = int(digit), tokens.optional(name)
        body = _join(tokens.argument(name)).replace("\n", " ")
        if len(body) > FORMULA_CHARACTERS:
            raise Refusal("limit", f"`{name}` is longer than {FORMULA_CHARACTERS:,} characters.")
        if definer == r"\DeclareMathOperator":
            body = rf"\operatorname{'*' * starred}{{{body}}}"
        if definer != r"\providecommand" or name not in self.macros:
            self.macros[name] = Macro(body, arity, None if default is None else _join(default))
            self.names.add(name)


def read_macros(text: str, problems: list[Refusal]) -> dict[str, Macro]:
    """The definitions in `macros.tex`."""
    text = without_comments(text)
    scope, tokens = Scope({}), Tokens(text)
    lines = list(accumulate((token.count("\n") for token in reversed(tokens.stack)), initial=1))
    while token := tokens.peek():
        left = len(tokens.stack)
        tokens.stack.pop()
        try:
            if token in DEFINERS:
                scope.define(token, tokens)
            elif token == r"\usepackage":
                tokens.optional(token)
                tokens.argument(token)
            else:
                known = ", ".join(sorted(DEFINERS))
                raise Refusal("macro", f"`{token}` is not a definition. This file takes {known}.")
        except Refusal as refusal:
            refusal.line = lines[-left - 1]
            problems.append(refusal)
            # Go on at the next line that defines something, so that one slip fails one macro.
            while tokens.stack and not (
                tokens.stack[-1] in DEFINERS and lines[-len(tokens.stack) - 1] > refusal.line
            ):
                tokens.stack.pop()
    return {name: macro for name, macro in scope.macros.items() if macro != WRAPPERS.get(name)}


def without_comments(tex: str) -> str:
    return COMMENT.sub(lambda match: match[1] or "", tex)


def _join(tokens: list[str]) -> str:
    """Keep `\\alpha` and a following `x` from becoming `\\alphax`."""
    spaced = (
        token + " " if token[0] == "\\" and token[-1].isalpha() and after[:1].isalpha() else token
        for token, after in zip(tokens, [*tokens[1:], ""], strict=False)
    )
    return "".join(spaced)
