import pytest
from click.testing import CliRunner

from lemmary.assessment import assess
from lemmary.cli import main
from support import item, write

# def-base ← def-term ← lem-low ← lem-mid ← thm-top, and lem-apart only mentions def-base.
FILES = {
    "macros.tex": "\\newcommand{\\unit}{1}\n\\newcommand{\\spare}{7}\n",
    "items/def-base.md": item("A base is $b=\\unit$.", "", "definition", "Base"),
    "items/def-term.md": item(
        "A term is a [[def-base]] doubled.", "", "definition", "Term", deps="[def-base]"
    ),
    "items/lem-low.md": item(
        "Every term is even, and $a + b = \\text{the sum}$.",
        "1.1 It is a double. [F1] ∎",
        title="Low",
        facts="\n  F1: >-\n    [[def-term]]: a term is a double.",
    ),
    "items/lem-mid.md": item(
        "No term is odd.",
        "1.1 Even is not odd. [F1]\n\n1.10 So none is. [step 1.1] ∎",
        title="Mid",
        facts="\n  F1: >-\n    [[lem-low]]: terms are even.",
        provenance="{proof: ai-generated, model: maker/author-1}",
    ),
    "items/thm-top.md": item("No term is three.", "1.1 By [[lem-mid]]. [algebra] ∎", title="Top"),
    "items/lem-apart.md": item("A [[def-base]] exists, unlike in [[thm-top]].", title="Apart"),
}


class Desk:
    """A small library, and what a person at its command line can do."""

    def __init__(self, root):
        self.root = write(root, FILES)
        self.ids = sorted(path.stem for path in root.glob("items/*.md"))

    def run(self, *arguments, code=0):
        arguments = [*arguments, "--library", str(self.root)]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    def audit(self, *arguments, by="Ada", code=0):
        return self.run("review", "audit", *arguments, "--by", by, code=code)

    def edit(self, file, old, new):
        path = self.root / (file if "." in file else f"items/{file}.md")
        text = path.read_bytes().decode()
        assert old in text
        path.write_bytes(text.replace(old, new).encode())

    def assess(self):
        return assess(self.root, run=lambda *_: {})

    def verdict(self, id):
        return self.assess().verdicts[id]

    def states(self, id):
        return [(s.review.kind, s.review.passed, s.state) for s in self.verdict(id).reviews]

    def stale(self):
        verdicts = self.assess().verdicts
        return {id: s.reason for id in verdicts for s in verdicts[id].reviews if s.state == "stale"}


@pytest.fixture
def library(tmp_path):
    return Desk(tmp_path)


@pytest.fixture
def audited(library):
    library.audit(*library.ids)
    return library
