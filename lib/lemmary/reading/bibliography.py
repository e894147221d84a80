"""`references.bib`."""

import logging
import re
from contextlib import suppress
from functools import cache, partial
from typing import Any

from lemmary.model.diagnostic import Refusal
from lemmary.model.library import Work

MARKUP = re.compile(r"[\\{~`]|--|''")
LONGEST_CONVERTED = 2000
VENUES = ("journal", "booktitle", "publisher", "school", "institution", "howpublished")


def read_works(text: str) -> dict[str, Work]:
    # pybtex is slow to import, and the result is cached.
    from pybtex.database.input.bibtex import Parser
    from pybtex.exceptions import PybtexError

    try:
        entries = Parser().parse_string(text).entries
        return {key: _work(key, entry) for key, entry in entries.items()}
    except PybtexError as error:
        # An entry that is given twice comes with no line, only with its key at the end.
        key = str(error).rpartition(" ")[2]
        line = getattr(error, "lineno", None) or text.count("\n", 0, max(text.rfind(key), 0)) + 1
        raise Refusal("bibtex", f"The BibTeX cannot be read: {error}.", line) from None
    except RecursionError:
        raise Refusal("limit", "The BibTeX nests too deeply.") from None


def _work(key: str, entry: Any) -> Work:
    fields = entry.fields
    people = entry.persons.get("author") or entry.persons.get("editor") or ()
    names = [
        _plain(" ".join(p.first_names + p.middle_names + p.prelast_names + p.last_names))
        for p in people
    ]
    doi = f"https://doi.org/{fields['doi']}" if "doi" in fields else ""
    return Work(
        key=key,
        title=_plain(fields.get("title", key)),
        authors=", ".join(names[:-1]) + " and " * (len(names) > 1) + "".join(names[-1:]),
        year=_plain(fields.get("year", fields.get("date", "")[:4])),
        venue=_plain(next((fields[name] for name in VENUES if name in fields), "")),
        url=fields.get("url", doi),
    )


def _plain(latex: str) -> str:
    """Accents become letters; math stays as it is."""
    if len(latex) > LONGEST_CONVERTED or not MARKUP.search(latex):
        return " ".join(latex.split())
    escaped = re.sub(r"(?<!\\)([%&])", r"\\\1", latex)
    # It raises on some commands that it only half knows. Those stay as typed.
    with suppress(Exception):
        latex = _converter()(escaped)
    return " ".join(latex.split())


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text
    from pylatexenc.latexwalker import get_default_latex_context_db

    logging.getLogger("pylatexenc").setLevel(logging.ERROR)
    # Left to itself, it would rebuild its table of commands for every field.
    converter = LatexNodes2Text(math_mode="verbatim")
    return partial(converter.latex_to_text, latex_context=get_default_latex_context_db())
