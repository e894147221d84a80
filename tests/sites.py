"""Building small sites in tests, and reading them."""

import gzip
import logging
import os
import re
from html import unescape
from urllib.parse import unquote

from mkdocs.commands.build import build as run_build
from mkdocs.config import load_config

from support import item, write

CONFIG = "site_name: Test\ndocs_dir: content\ntheme: material\nplugins: [lemmary]\n"

EXAMPLE_CHECK = r"""
from lemmary import check, confirm, table


@check("1.1", "2.1")
def squares():
    confirm({"a": 3}, false=["a<2"])
    table("Squares", ["$n$", "$n^2$"], [[1, 1], [2, 4]])
"""
LEMMA_CHECK = """
from lemmary import check, grid


@check("1.1")
def small_numbers():
    for n in grid(n=range(10)):
        assert n * n >= 0
"""
FILES = {
    "macros.tex": r"\newcommand{\R}{\mathbb{R}}",
    "references.bib": "@book{euclid, author = {Euclid}, title = {Elements}, year = {-300}}",
    "items/def-field.md": item("A field has $1\\neq0$.", "", "definition", "Fields"),
    "items/def-square.md": item(
        "The square of $x\\in\\R$ is $x^2=x\\cdot x$.",
        "",
        "definition",
        "Squares in $\\R$",
        deps="[def-field]",
        justified_by="[lem-square]",
        aliases="[def-power-two]",
    ),
    "items/lem-square.md": r"""
        ---
        kind: lemma
        title: A square is nonnegative
        provenance: {statement: ai-altered, proof: ai-generated}
        origin: pipeline
        given: A real $x$.
        facts:
          F1: '[[def-square]]: $x^2=x\cdot x$.'
          F2: '[[thm-signs]]: like signs multiply to a plus.'
        sources:
          references: [{cite: euclid, locator: Book II}]
        ---

        ## Statement

        $$x^2\ge0\label{main}$$

        ## Statement references

        [[def-square]]

        ## Proof

        1.1 The factors agree, by [F1]. [given, F1]

        1.2 Like signs multiply to a plus. [F2]

        2.1 So \eqref{main} holds, by step 1.1. [step 1.1, step 1.2, algebra] ∎
        """,
    "items/lem-square.py": LEMMA_CHECK,
    "items/thm-signs.md": item(
        "Like signs give a plus.", "", "theorem", "Signs", deps="def-field", proved_here="false"
    ),
    "items/ex-nine.md": item(
        "Let $a=3$.",
        "1.1 By [[lem-square]], $a^2=9\\ge0$. [given]\n\n2.1 But not $a<2$. [step 1.1] ∎",
        "example",
        "The square of three",
    ),
    "items/ex-nine.py": EXAMPLE_CHECK,
    "items/fs-positive.md": item(
        "Every square is positive: $$" + "+".join(f"x_{{{n}}}^2" for n in range(40)) + ">0$$",
        "1.1 Take zero, in [[def-square]]. [given] ∎",
        "false-statement",
        "Every square is positive",
    ),
    "library/algebra/_category.md": "---\ntitle: Algebra\n---\nAll about $\\R$.\n",
    "library/algebra/fields.md": "---\ntitle: Fields\nitems: [def-field, thm-signs]\n---\n",
    "library/algebra/squares.md": """
        ---
        title: Squares, or $x^2$
        items: [def-square, lem-square]
        examples: [ex-nine, fs-positive]
        ---
        What squaring does.
        """,
}


def library(root, files=FILES, config=CONFIG):
    """Write a library and its mkdocs.yml under `root`."""
    write(root / "content", files)
    return write(root, {"mkdocs.yml": config})


def build(root, site="site"):
    """Build as `mkdocs build` does, and return the site's folder."""
    logging.getLogger("mkdocs").setLevel(logging.INFO)
    config = load_config(str(root / "mkdocs.yml"), site_dir=str(root / site))
    config.plugins.on_startup(command="build", dirty=False)
    run_build(config)
    return root / site


def page(site, path):
    return (site / path / "index.html").read_text()


def words(html):
    """The text of a page's article."""
    article = html.partition("<article")[2].partition(">")[2].partition("</article>")[0]
    return " ".join(unescape(re.sub(r"<[^>]*>", "", article)).split())


def in_order(text, *phrases):
    at = 0
    for phrase in phrases:
        assert phrase in text[at:], f"{phrase!r} does not follow in: {text[at:]}"
        at = text.index(phrase, at) + len(phrase)
    return True


def files_of(site):
    """MkDocs stamps its compressed sitemap with the time, so that is unpacked."""
    files = {str(p.relative_to(site)): p.read_bytes() for p in site.rglob("*") if p.is_file()}
    return {name: gzip.decompress(b) if name.endswith(".gz") else b for name, b in files.items()}


def dead_links(site):
    """Every relative link, source or anchor that leads nowhere."""
    pages = {str(path): path.read_text() for path in site.rglob("*.html")}
    anchors = {
        name: set(map(unescape, re.findall(r' id="([^"]*)"', html))) for name, html in pages.items()
    }
    dead = set()
    for name, html in pages.items():
        for link in set(re.findall(r'<[a-z]+ [^<>]*?\b(?:href|src)="([^"]*)"', html)):
            if re.match(r"[a-z]+:|/", link):
                continue
            address, _, anchor = unescape(link).partition("#")
            address = unquote(address.partition("?")[0])
            target = os.path.normpath(f"{os.path.dirname(name)}/{address}") if address else name
            target += "/index.html" * os.path.isdir(target)
            if not os.path.isfile(target) or (anchor and unquote(anchor) not in anchors[target]):
                dead.add((name, link))
    return sorted(dead)
