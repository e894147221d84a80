"""TeX as tokens, with one spelling for each meaning and without what is only for looks."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from lemmary.checks.relations import limits
from lemmary.checks.relations import vocabulary as tex
from lemmary.checks.relations.errors import Undecided


class Token(NamedTuple):
    text: str
    start: int
    end: int
    gap: bool = False
    """A wide space stands before it, so it may open a new statement and not be a factor."""
    side: int = 0
    """For a bar: 1 if it is known to open, -1 if it is known to close."""


Tokens = tuple[Token, ...]

_LEXEME = re.compile(
    r"""%[^\n]* | \\(?:begin|end)\s*\{[a-zA-Z]+\*?\}
    | \\(?:operatorname\*?|mathrm|mathsf|mathit)\s*\{\s*[a-zA-Z]{2,}\s*\}
    | \\\\(?:\[[-\d.\s]+[a-z]{2}\])? | \\(?:tag|operatorname)\* | \\[a-zA-Z]+ | \\.
    | := | =: | \S""",
    re.VERBOSE | re.DOTALL,
)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_ARGUMENT = re.compile(r"\s*\{")
_MATH_IN_TEXT = re.compile(r"\$([^$]*)\$")


def tokenize(source: str) -> Tokens:
    tokens = _name_words(_fold(_scan(source, 0, len(source), 0)))
    if max(depths(tokens), default=0) > limits.NESTING:
        raise Undecided(f"It nests more than {limits.NESTING} deep.")
    return tokens


def _scan(source: str, at: int, end: int, nesting: int) -> list[Token]:
    tokens: list[Token] = []
    gap, size = False, None
    while match := _LEXEME.search(source, at, end):
        if len(tokens) > limits.TOKENS or nesting > limits.NESTING:
            raise Undecided(f"It has more than {limits.TOKENS:,} tokens.")
        text, at = _spelling(match[0]), match.end()
        start, side = (size.start, size.side) if size else (match.start(), 0)
        if text in tex.GAPS:
            gap = True
        elif text in tex.SIZES:
            size = Token(text, start, at, side=tex.SIZES[text])
        elif text in tex.IGNORED_WITH_ARGUMENT:
            at = _group(source, at, end)[1] + 1
        elif text in tex.TEXTS:
            inside, close = _group(source, at, end)
            tokens += _words(source, start, inside, close, nesting)
            at = close + 1
        elif text not in tex.IGNORED and text[0] != "%":
            text, side = tex.SIDED_BARS.get(text, (text, side))
            if size and text == "|" and size.text.endswith(("middle", "m")):
                text = r"\mid"
            tokens.append(Token(text, start, at, gap, side))
            gap, size = False, None
    return tokens


def _spelling(text: str) -> str:
    if len(text) > 2 and text[0] != "%":
        text = "\\\\" if text.startswith("\\\\") else re.sub(r"[\s*]", "", text)
        if text.endswith("}") and not text.startswith((r"\begin", r"\end")):
            text = _operator(text[text.index("{") + 1 : -1])
    return tex.SYNONYMS.get(text, text)


def _operator(name: str) -> str:
    command = tex.SYNONYMS.get("\\" + name, "\\" + name)
    known = command in tex.FUNCTIONS | tex.NAMED_OPERATORS
    return r"\bmod" if name == "mod" else command if known else rf"\operatorname{{{name}}}"


def _group(source: str, at: int, end: int) -> tuple[int, int]:
    """Where the content of the braces at `at` starts and ends."""
    if opening := _ARGUMENT.match(source, at, end):
        depth = 0
        for brace in _BRACE.finditer(source, at, end):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                return opening.end(), brace.start()
    raise Undecided("An argument in braces is missing.")


def _words(source: str, start: int, at: int, end: int, nesting: int) -> Iterator[Token]:
    """The words of a `\\text`, and the mathematics between them."""
    for math in (*_MATH_IN_TEXT.finditer(source, at, end), None):
        stop = math.start() if math else end
        words = " ".join(source[at:stop].replace("~", " ").split())
        bare = words.strip(" ,;.")
        if bare == "mod":
            yield Token(r"\bmod", start, stop + 1)
        elif bare:
            yield Token(tex.WORDS + bare, start, stop + 1)
        else:
            yield Token("," if words else r"\quad", start, stop + 1)
        if math:
            yield from _scan(source, math.start(1), math.end(1), nesting + 1)
            start = at = math.end()


def _fold(tokens: list[Token]) -> list[Token]:
    """Make one token of `{x}`, of `\\hat x` and of `\\not=`."""
    done: list[Token] = []
    for token in tokens:
        if token.text == "}" and len(done) > 1 and done[-2].text == "{" and not _step(done[-1]):
            inner, opening = done.pop(), done.pop()
            text = "{,}" if inner.text == "," else inner.text
            token = Token(text, opening.start, token.end, opening.gap, inner.side)
        while done and (text := _combined(done[-1].text, token.text)):
            first = done.pop()
            token = Token(tex.SYNONYMS.get(text, text), first.start, token.end, first.gap)
        done.append(token)
    return done


def _combined(first: str, second: str) -> str:
    if first == r"\not" and second in tex.SIGNS:
        named = {plain: negated for negated, plain in tex.NEGATIONS.items()}
        return named.get(second, first + second)
    decorates = first in tex.FONTS or first in tex.ACCENTS or first == r"\operatorname"
    if decorates and (tex.is_name(second) or second in tex.DIGITS):
        return f"{first}{{{second}}}"
    return ""


def _name_words(tokens: list[Token]) -> Tokens:
    """A single word where only a term can stand is a name, as in `\\text{Reg}_n=0`."""
    texts = ["", *(token.text for token in tokens), ""]
    for index, token in enumerate(tokens):
        before, after, word = texts[index], texts[index + 2], token.text[1:]
        if token.text[0] != tex.WORDS or not (word.isascii() and word.isalpha()):
            continue
        if token.text in tex.AND | tex.FOR_ALL | tex.IF:
            continue
        opens = not before or before in tex.OPERATORS | tex.OPENING or tex.is_sign(before)
        closes = after in tex.OPERATORS or tex.is_sign(after) or (not after and before != "")
        if before in ("_", "^") or after == "_" or (opens and (closes or after == "(")):
            tokens[index] = token._replace(text=_operator(word))
    return tuple(tokens)


def _step(token: Token) -> int:
    text = token.text
    if text in tex.OPENING or text.startswith(r"\begin{"):
        return 1
    return -1 if text in tex.CLOSING or text.startswith(r"\end{") else 0


def depths(tokens: Tokens) -> list[int]:
    """How deep each token stands. A bracket counts as outside itself; `[0,1)` balances."""
    found, depth = [], 0
    for token in tokens:
        step = _step(token)
        found.append(depth + min(step, 0))
        depth += step
    return found


def is_balanced(tokens: Tokens) -> bool:
    return sum(map(_step, tokens)) == 0 and min(depths(tokens), default=0) == 0


def outermost(tokens: Tokens) -> list[tuple[int, str]]:
    """The index and text of each token that stands in no bracket."""
    return [(i, tokens[i].text) for i, depth in enumerate(depths(tokens)) if not depth]


def closing(tokens: Tokens, index: int) -> int:
    """The index of the bracket that closes the one at `index`; `index` if none opens there."""
    depth = 0
    for at in range(index, len(tokens)):
        depth += _step(tokens[at])
        if depth <= 0:
            return at
    raise Undecided("A bracket is not closed.")


def is_wrapped(tokens: Tokens, opening: str) -> bool:
    return bool(tokens) and tokens[0].text == opening and closing(tokens, 0) == len(tokens) - 1


def split(tokens: Tokens, separators: Container[str]) -> list[Tokens]:
    cuts = [-1, *(i for i, text in outermost(tokens) if text in separators), len(tokens)]
    return [tokens[cuts[k] + 1 : cuts[k + 1]] for k in range(len(cuts) - 1)]


def spell(tokens: Tokens) -> str:
    """TeX for the tokens. It is the same for all ways of writing them."""
    parts: list[str] = []
    for token in tokens:
        text = token.text
        if text[0] == tex.WORDS:
            text = rf"\text{{ {text[1:]} }}"
        elif text in (r"\tr", r"\diag", r"\lcm"):
            text = rf"\operatorname{{{text[1:]}}}"
        if parts and text[0].isalpha() and parts[-1][0] == "\\" and parts[-1][-1].isalpha():
            parts.append(" ")
        parts.append(text)
    return "".join(parts)
