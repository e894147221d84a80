"""Stepping through tokens in TeX's own units: brackets, arguments, scripts and numerals."""

from fractions import Fraction

from lemmary.checks.relations import vocabulary as tex
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.tokens import Tokens, closing, spell
from lemmary.checks.relations.tree import Node, node


class Cursor:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.at = 0

    def peek(self, ahead: int = 0) -> str:
        at = self.at + ahead
        return self.tokens[at].text if at < len(self.tokens) else ""

    def take(self, *texts: str) -> str:
        text = self.peek()
        if text not in texts:
            return ""
        self.at += 1
        return text

    def unexpected(self) -> Undecided:
        if not self.peek():
            return Undecided("A term is missing.")
        return Undecided(f"confirm does not read {spell(self.tokens[self.at :][:1])} here.")

    def bracket(self) -> tuple[Tokens, str]:
        """The content of the bracket that opens here, and its two ends."""
        start, end = self.at, closing(self.tokens, self.at)
        self.at = end + 1
        return self.tokens[start + 1 : end], self.tokens[start].text + self.tokens[end].text

    def argument(self) -> Tokens:
        """What TeX takes as an argument: a group in braces, or one token."""
        if self.peek() == "{":
            content, ends = self.bracket()
            if ends != "{}" or not content:
                raise Undecided("An argument is missing.")
            return content
        if not self.peek() or self.peek() in tex.OPENING or self.peek().startswith(r"\begin"):
            raise self.unexpected()
        self.at += 1
        return self.tokens[self.at - 1 : self.at]

    def scripts(self) -> tuple[Tokens, Tokens]:
        found: dict[str, Tokens] = {}
        while self.peek() not in found and (mark := self.take("_", "^")):
            found[mark] = self.argument()
        return found.get("_", ()), found.get("^", ())

    def number(self) -> Node:
        """Its parts are the value and the number of decimals."""
        digits = ""
        while True:
            if self.peek() in tex.DIGITS:
                # A space may group thousands, and (1\,2) is no twelve.
                spaced = digits and self.tokens[self.at].start > self.tokens[self.at - 1].end
                if spaced and not self.has_three_digits(0):
                    break
                digits += self.peek()
            elif self.peek() == "." and self.peek(1) in tex.DIGITS and "." not in digits:
                digits += "."
            elif not (self.peek() == "{,}" and self.has_three_digits(1)):
                break
            self.at += 1
        if len(digits) > 4_000:
            raise Undecided("A numeral has more than 4,000 digits.")
        return node("number", Fraction(digits), len(digits.partition(".")[2]))

    def has_three_digits(self, ahead: int) -> bool:
        run = self.tokens[self.at + ahead : self.at + ahead + 4]
        joined = [t.text in tex.DIGITS and t.start == run[0].start + k for k, t in enumerate(run)]
        return joined in ([True] * 3, [True] * 3 + [False])
