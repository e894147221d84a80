"""The turns of English that quantify, suppose or deny a formula.

A pattern's group `names` holds the formulas that it is about, and `kind` the words for their kind.
"""

import re

from lemmary.checks.relations.domains import MEANINGS
from lemmary.model.text import SLOT


def _pattern(text: str) -> re.Pattern[str]:
    """`@` stands for a formula."""
    return re.compile(text.replace("@", SLOT), re.IGNORECASE)


REFERS_BACK = _pattern(r"(?:this|that|these|it|both|the same)\b")

# "Every odd prime $p$" quantifies p. "Every divisor of $n$" and "each step gives $x=1$" do not, so
# the words before the name hold no function word, and none that may be a verb.
_FUNCTION_WORDS = (
    "a an the of in on at by to for from with within into over under above below beyond between "
    "than but except and or is are was were be has have had can may must that which where when "
    "if so then since as we it after before modulo"
)
_WORD = rf"(?!(?:{_FUNCTION_WORDS.replace(' ', '|')})\b)[\w-]+"
_NO_VERB = rf"(?:(?:{_WORD}(?<![^sui]s)(?<!ing)|\w*(?:creas|str|r)ing|@-\w+|@(?= matri)) ){{0,4}}"
_NAMES = r"(?P<names>@(?!-)(?:(?:,| and|, and) @(?=,| and|\.| (?!is|holds)))*)"
_SINGULAR = rf"(?P<kind>{_NO_VERB})(?:(?:values?|choices?|pairs?) of )?{_NAMES}"
_PLURAL = rf"(?P<kind>{_NO_VERB}{_WORD}s ){_NAMES}"
QUANTIFIERS = [
    _pattern(rf"\b(?:every|each|(?<!\bat )all|any|arbitrary|whatever) {_SINGULAR}"),
    _pattern(rf"\b(?:all|any|arbitrary) {_PLURAL}"),
    _pattern(r"(?P<names>@(?:(?:,| and) @){0,9}) (?:be|is|are|was) (?:any|(?:an )?arbitrary)\b"),
]
ALWAYS = _pattern(r"\balways\b")
CONDITION = _pattern(r"\b(?:for|if|whenever|let) (?P<names>@)(?! be the)")
NUMBERS = _pattern(r"real|integer|natural|rational|number")

# A restriction counts only as a hypothesis: in "for every real $x$, $x>0$" it is the claim.
_KIND = rf"(?:{'|'.join(MEANINGS)}|real|number)s?\b"
_KINDS = rf"(?P<kind>{_KIND}(?:,? {_KIND}){{0,4}})"
_SETTING = r"\b(?:let|take|fix|put|set|define|write|consider|suppose|assume|where)(?: that)?"
_SUPPOSING = r"\b(?:for|at|with|if|when|whenever|given|provided|such that|satisfying)"
_LIST = r"(?P<names>@(?:(?:, @){0,9},? and @)?)"
_PAIR = r"(?P<names>@(?: and @){0,9})"
HYPOTHESES = [
    _pattern(rf"{_SETTING} (?:an? )?(?:{_KINDS} )?{_LIST}"),
    _pattern(rf"(?:{_SUPPOSING}|\b(?:every|each|all|any))(?: an?)? (?:{_KINDS} )?{_PAIR}"),
]
KINDS_OF_NAMES = [
    _pattern(rf"(?<![\w-])(?<!\bor ){_KINDS} {_NAMES}"),
    _pattern(
        rf"(?:{_SETTING}|{_SUPPOSING}) {_LIST} (?:(?:be|is|are|an?|any|arbitrary) ){{0,3}}"
        rf"(?>{_KINDS})(?!,? or\b|-)"
    ),
]
ANY_OF_A_KIND = [
    _pattern(rf"\bfor {_KINDS} {_PAIR}"),
    _pattern(rf"\blet {_LIST} be (?:an? )?{_KINDS}"),
]
CONCLUSION = _pattern(
    r"(?P<names>@)(?= ?(?:[.;]|$)|,? (?:holds|is true|for|if|when|whenever|where|with)\b)"
)
NEGATIVE = _pattern(r"\b(?:no|not|never|cannot|none)\b|n't\b")

_UNTRUE = r"(?:false|untrue|wrong|not true|not the case)"
NOT_ALL = _pattern(rf"(?:\b{_UNTRUE} that,?|(?:\bnot|n't)(?: hold| true)?) (?:for )?$")
DENIALS = [
    _pattern(
        rf"(?:\b{_UNTRUE} that|(?:not|n't|never) have) (?P<names>@)"
        r"(?= ?(?:[.,;:]|$)| (?:because|since|as|holds|here)\b)"
    ),
    # In "the bound for $n=3$ fails", what fails is not the formula.
    _pattern(
        r"(?P<spared>\b(?:for|at|with|when|if|case|of|from|to|(?<=@ )and) )?(?P<names>@) "
        rf"(?:is {_UNTRUE}|isn't true|(?:does not|doesn't|cannot) hold|fails)\b"
        r"(?! (?:to (?!hold)|(?:the|an?|this|that|its|both|every) |@))"
    ),
]

_NONE = (
    r"(?:\bno|(?:\bnot|n't) (?:exist an?|(?:(?:exist|hold for|true for) )?any)"
    rf"|\b(?:fails|is {_UNTRUE}) for (?:every|each|all|any))"
)
EXCLUSIONS = [
    _pattern(rf"{_NONE} {_SINGULAR}"),
    _pattern(rf"{_NONE} (?P<kind>{_NO_VERB}(?:{_KIND}|vectors|matrices|sets) ){_NAMES}"),
    # After a bare "no", a word in -s may be a verb: "no prime divides $n$".
    _pattern(rf"\b(?:are|exist|for) no {_PLURAL}"),
]
NOTHING_AT_ALL = _pattern(r"\bthere (?:is|are|exists?) no (?:[\w-]+ ){0,4}(?P<names>@)[.;]*$")
OPENS_WITH_EVERY = _pattern(r"(?:[\w,]+ )?for (?:every|each|all|any)\b")
IMPOSSIBILITIES = [
    _pattern(
        r"(?P<names>@) (?:(?:can )?never holds?|is never \w+|is impossible|always fails"
        rf"|is always {_UNTRUE}|has no (?:[\w-]+ ){{0,3}}(?:solution|root)s?)\b"
    ),
    _pattern(r"\bnever have (?P<names>@)"),
]
