"""Sentences of invented words, with formulas of which about a third are distinct."""

from itertools import accumulate, product
from random import Random

FREQUENT = "the of a is and in for to that by every with so then it as an on are not if has let"
SYLLABLES = [c + v for c in "bcdfglmnprstv" for v in ("a", "e", "i", "o", "u", "an", "or")]
_INVENTED = Random(0).sample(["".join(s) for s in product(SYLLABLES, repeat=2)], 4000)
WORDS = [*FREQUENT.split(), *_INVENTED, *(word + "tic" for word in _INVENTED)]
# Zipf's law, which decides how large a search index is.
WORD_WEIGHTS = list(accumulate(1 / rank for rank in range(2, len(WORDS) + 2)))

LETTERS = [*"abcfghkmnpqrstuvxyzABCFGHKMNSUVX", r"\alpha", r"\delta", r"\varepsilon"]
RELATIONS = ["=", "=", "<", r"\le ", r"\in ", r"\ne ", r"\subseteq ", r"\to "]
TERMS = [
    *("{0}", "{0}({1})", "{0}_{{{1}}}", "{0}^{n}", "|{0}-{1}|", "{0}+{n}", "({0},{1})"),
    *(r"\frac{{{0}}}{{{1}+{n}}}", r"\mathbb R^{n}", r"{0}\cap {1}", r"\sum_{{{0}<{n}}}{1}"),
]
FRESH = 0.325


def spread(random: Random, sigma: float) -> float:
    """A log-normal factor whose mean is 1."""
    return random.lognormvariate(-sigma * sigma / 2, sigma)


class Prose:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.familiar = LETTERS * 3 + [self._relation(2) for _ in range(120)]

    def words(self, count: int) -> str:
        return " ".join(self.random.choices(WORDS, cum_weights=WORD_WEIGHTS, k=count))

    def slug(self, words: int) -> str:
        return "-".join(self.random.choices(_INVENTED, k=words))

    def title(self) -> str:
        words = self.words(2 + round(14 * spread(self.random, 0.5))).capitalize()
        return f"{words} {self._formula()}" if self.random.random() < 0.54 else words

    def paragraph(self, formulas: float) -> str:
        """About so many formulas, with words between them."""
        count = max(1, int(formulas + self.random.random()))
        clauses = [
            f"{self.words(self.random.randint(2, 9))} {self._formula()}" for _ in range(count)
        ]
        return f"Now {' '.join(clauses)}."

    def display(self) -> str:
        return f"$${self._relation(6)}$$"

    def _formula(self) -> str:
        if self.random.random() < FRESH:
            return f"${self._relation(self.random.randint(2, 4))}$"
        return f"${self.random.choice(self.familiar)}$"

    def _relation(self, terms: int) -> str:
        choice = self.random.choice
        first, *rest = [
            choice(TERMS).format(choice(LETTERS), choice(LETTERS), n=choice("23456789"))
            for _ in range(terms)
        ]
        return first + choice(RELATIONS) + "+".join(rest)
