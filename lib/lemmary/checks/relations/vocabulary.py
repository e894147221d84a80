"""The TeX that we know. Whatever is not here might be a relation, and is listed."""

import string
import unicodedata


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


def phrases(text: str) -> frozenset[str]:
    return frozenset(WORDS + phrase.strip() for phrase in text.split(","))


WORDS = "“"
"""Opens the text of a token that holds the words of a `\\text`."""

GREEK = commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi "
    "pi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi "
    "Pi Sigma Upsilon Phi Psi Omega ell"
)
LETTERS = GREEK | frozenset(string.ascii_letters)
DIGITS = frozenset(string.digits)
FONTS = commands("mathbb mathcal mathscr mathfrak mathbf mathsf mathit mathtt mathrm boldsymbol")
ACCENTS = commands("hat tilde bar vec dot ddot check breve underline")
TEXTS = commands("text textrm textit textbf textsf texttt textnormal textup mbox hbox emph")

FUNCTIONS = commands("exp log sin cos det tr diag gcd lcm max min sup inf")
BIG_OPERATORS = commands("sum prod max min sup inf")
NAMED_OPERATORS = commands("deg dim ker Pr arg tan sinh cosh tanh arctan arcsin arccos lg")
"""Names like any other: a check gives them their meaning."""
NUMBER_SETS = frozenset(rf"\mathbb{{{letter}}}" for letter in "NZQR")
INDICATORS = frozenset({r"\mathbf{1}", r"\mathbb{1}", r"\mathbb{I}", r"\boldsymbol{1}"})
PROBABILITIES = frozenset({"P", r"\mathbb{P}", r"\mathbf{P}", r"\mathrm{P}", r"\Pr"})
EXPECTATIONS = frozenset({"E", r"\mathbb{E}", r"\mathbf{E}", r"\mathrm{E}"})

ASCENDING = frozenset({"<", r"\le"})
DESCENDING = frozenset({">", r"\ge"})
NEGATIONS = {r"\ne": "=", r"\notin": r"\in", r"\nmid": r"\mid", r"\nsubseteq": r"\subseteq"}
SIGNS = (
    ASCENDING
    | DESCENDING
    | {"=", *NEGATIONS}
    | commands("in ni mid equiv approx subset subseteq subsetneq supset supseteq supsetneq")
    | commands("prec preceq succ succeq sim simeq cong propto asymp ll gg lesssim gtrsim perp")
)
"""What splits a chain. Not all of them can be decided."""

SET_OPERATORS = commands("cup cap setminus")
OPERATORS = SET_OPERATORS | {"+", "-", "/"} | commands("cdot times bmod pmod")
BARS = frozenset({"|", r"\|"})
OPENING = frozenset({"{", "(", "[", r"\{"}) | commands("langle lfloor lceil")
CLOSING = frozenset({"}", ")", "]", r"\}"}) | commands("rangle rfloor rceil")
MATRICES = frozenset(rf"\begin{{{name}matrix}}" for name in ("", "p", "b", "v", "small"))
LAYOUTS = frozenset(
    rf"\begin{{{name}}}"
    for name in ["aligned", "align", "alignat", "alignedat", "gathered", "gather", "split"]
) | {r"\begin{equation}", r"\begin{array}"}

HARMLESS = (
    DIGITS
    | FUNCTIONS
    | BIG_OPERATORS
    | OPERATORS
    | BARS
    | OPENING
    | CLOSING
    | FONTS
    | ACCENTS
    | MATRICES
    | {*"^_,.;!'*&", "{,}", "\\\\", r"\#", r"\%", r"\begin{cases}", r"\begin{array}"}
    | commands("frac sqrt binom infty emptyset top dots quad pm mp circ oplus otimes partial nabla")
    | commands("int iint oint lim limsup liminf bigcup bigcap vdots ddots dagger")
)
"""Besides names: what is certainly no relation and no logical connective."""

AND = phrases(
    "and, so, hence, thus, then, therefore, but, while, whereas, with, where, since, because, as, "
    "and so, so that, and hence, that is, i.e"
)
FOR_ALL = phrases("for, for all, for every, for each, for any") | {r"\forall"}
IF = phrases("if, when, whenever, provided, provided that")

IGNORED = commands(
    "displaystyle textstyle scriptstyle limits nolimits notag nonumber allowbreak nobreak ! , "
    "thinspace negthinspace mathstrut"
)
IGNORED_WITH_ARGUMENT = commands("tag label color textcolor phantom vphantom hphantom")
GAPS = commands("; : > enspace space medspace thickspace") | {"\\ ", "\\\n", "~"}
SIZES = {r"\left": 1, r"\right": -1, r"\middle": 0} | {
    f"\\{size}{end}": side
    for size in ("big", "Big", "bigg", "Bigg")
    for end, side in (("l", 1), ("r", -1), ("m", 0), ("", 0))
}
SIDED_BARS = {
    r"\lvert": ("|", 1),
    r"\rvert": ("|", -1),
    r"\lVert": (r"\|", 1),
    r"\rVert": (r"\|", -1),
}

_SPELLINGS = {
    r"\le": r"\leq \leqslant ≤",
    r"\ge": r"\geq \geqslant ≥",
    r"\ne": r"\neq ≠",
    "<": r"\lt",
    ">": r"\gt",
    "=": r":= =: \coloneqq \eqqcolon \triangleq",
    r"\not<": r"\nless",
    r"\not>": r"\ngtr",
    r"\not\le": r"\nleq",
    r"\not\ge": r"\ngeq",
    r"\in": "∈",
    r"\notin": "∉",
    r"\mid": "∣",
    r"\equiv": "≡",
    r"\approx": "≈",
    r"\subseteq": "⊆",
    r"\implies": r"\Rightarrow \Longrightarrow ⇒",
    r"\forall": "∀",
    "-": "−",
    "*": r"\ast \star",
    "'": r"\prime ′",
    ":": r"\colon",
    r"\cdot": "· ⋅",
    r"\times": "×",
    r"\frac": r"\tfrac \dfrac \cfrac",
    r"\binom": r"\tbinom \dbinom",
    r"\log": r"\ln",
    r"\tr": r"\trace \Tr",
    r"\dots": r"\ldots \cdots \dotsc \dotsb …",
    r"\emptyset": r"\varnothing ∅",
    r"\setminus": r"\smallsetminus",
    r"\infty": "∞",
    r"\top": r"\intercal \mathsf{T} \mathrm{T}",
    r"\quad": r"\qquad",
    r"\hat": r"\widehat",
    r"\tilde": r"\widetilde",
    r"\bar": r"\overline",
    r"\boldsymbol": r"\bm",
    r"\pmod": r"\mod",
    r"\{": r"\lbrace",
    r"\}": r"\rbrace",
    "[": r"\lbrack",
    "]": r"\rbrack",
    "|": r"\vert",
    r"\|": r"\Vert ‖",
    r"\mathbb{R}": r"\R ℝ",
    r"\mathbb{Z}": r"\Z ℤ",
    r"\mathbb{N}": r"\N ℕ",
    r"\mathbb{Q}": "ℚ",
}
SYNONYMS = {other: name for name, others in _SPELLINGS.items() for other in others.split()}
for _letter in map(chr, range(0x391, 0x3CA)):
    _name = unicodedata.name(_letter, "?").split()[-1].replace("LAMDA", "LAMBDA")
    _command = "\\" + (_name.title() if _letter.isupper() else _name.lower())
    if _command in GREEK:
        SYNONYMS[_letter] = _command

_DECORATED = (*(f"{command}{{" for command in FONTS | ACCENTS), r"\operatorname{")


def is_name(text: str) -> bool:
    return text in LETTERS or text in NAMED_OPERATORS or text.startswith(_DECORATED)


def is_sign(text: str) -> bool:
    return text in SIGNS or text.removeprefix(r"\not") in SIGNS


def is_harmless(text: str) -> bool:
    return text in HARMLESS or is_name(text) or text.startswith(r"\end{")
