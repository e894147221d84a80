"""`references.bib`."""

import re
from typing import Any

from lemmary.model.diagnostic import Refusal
from lemmary.model.library import Work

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
    from pylatexenc.latex2text import LatexNodes2Text

    escaped = re.sub(r"(?<!\\)([%&])", r"\\\1", latex)
    return " ".join(LatexNodes2Text(math_mode="verbatim").latex_to_text(escaped).split())
