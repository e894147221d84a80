"""The reader never raises, whatever the text, and every line that it reports exists."""

from hypothesis import given, settings
from hypothesis import strategies as st

from lemmary.reading.library import read_library
from reading import invariants
from support import item, write

LAYOUT = ["\n", "\n\n", " ", "    ", "\t", "\r", "\xa0", "\x85", "\u2028", "\ufdd0", "é", "a", "."]
TEX = r"$ $$ $x$ { } \ \( \) \[ \] % #1 \def\a \newcommand{\b}[1] \a \b \frac \label{a} \eqref{a}"
MARKDOWN = r"[ ] [[ ]] [[a]] | ` ``` ~~~ <!-- --> > - ** ( ) , \begin{align} \end{align}"
PROOF = ["1.1 ", "\n\n2.1 ", "\n3.1 ", "[F1]", "[F1, F2]", "[given]", "[step 1.1, ", "∎", "QED"]
SECTIONS = ["\n## Proof\n", "\n## Facts\n", "\n## Remarks\n", "**Given:**", "\n---\n"]
KEYS = "kind title given facts deps aliases sources verification provenance items rules limits"
YAML = [
    *(f"\n{key}: " for key in KEYS.split()),
    *("\n  F1: ", "\n  - ", "\n  references: ", "F1: ", ": ", "- ", "? ", ">-\n  ", "|\n  "),
    *"[]{},'\"\\#&*!~",
    *("\\n", "$x$", "[[a]]", "false"),
]
BIBTEX = r"@book{a, @string{ title= author= { } \" , # \frac \href \begin $ and"


def soup(*kinds):
    pieces = st.sampled_from([piece for kind in (LAYOUT, *kinds) for piece in kind])
    return st.lists(pieces, min_size=5, max_size=40).map("".join) | st.text()


prose = soup(TEX.split(), MARKDOWN.split(), PROOF)
many = settings(max_examples=300)


@many
@given(soup(TEX.split()), prose, st.booleans())
def test_any_macros_and_prose(definitions, text, page):
    invariants.check_spans(f"{definitions}\f{text}", page)


@many
@given(soup(PROOF, ["$x$", "[[a]]", "[", "]", ", "]) | prose)
def test_any_proof(proof):
    invariants.check_proof(proof)


@many
@given(soup(MARKDOWN.split(), PROOF, SECTIONS, ["$"]))
def test_any_body(body):
    invariants.check_item(f"{invariants.FRONT}---\n{body}")


@many
@given(st.sampled_from(["---\n", invariants.FRONT]), soup(YAML))
def test_any_front_matter(opening, yaml):
    invariants.check_item(f"{opening}{yaml}\n---")


@given(soup(YAML), soup(BIBTEX.split()), st.binary())
def test_any_other_file(tmp_path_factory, yaml, bibtex, data):
    files = dict.fromkeys(("library/t.md", "library/c/_category.md"), f"---\n{yaml}\n---".encode())
    files |= {
        "lemmary.yml": yaml.encode(),
        "references.bib": f"@book{{k,title={{{bibtex}}}}}".encode(),
    }
    files |= {"index.md": data, "items/b.md": data}
    root = write(tmp_path_factory.mktemp("library"), files | {"items/a.md": item()})
    for finding in read_library(root)[1]:
        assert 1 <= finding.line <= max(1, len(files[finding.file].splitlines()))
