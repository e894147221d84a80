"""All that one item's check may see. A job needs no disk in common with its sender."""

from msgspec import Struct

from lemmary.model.settings import Limits
from lemmary.model.text import Formula


class Code(Struct, frozen=True):
    file: str
    """POSIX path from the library's root."""
    source: str
    uses: tuple[str, ...] = ()
    """The names that this code may pass to `use`; each is a key of `Job.code`."""


class Passage(Struct, frozen=True):
    """One of `Item.claimed_texts()`, or what stands before them."""

    words: str
    """Markdown, with one SLOT for each formula and none for anything else."""
    line: int
    quoted: bool = False
    """It is the claim that the item refutes, so the item does not assert it."""
    unclaimed: tuple[Formula, ...] = ()
    """The formulas of a Given or a title. Such a passage only introduces names."""


class Job(Struct, frozen=True):
    item: str
    page: str
    """The item's Markdown file, from the library's root."""
    code: dict[str, Code]
    """The item's own code under its id, and used code at any depth under the name it is used by."""
    formulas: tuple[tuple[str, Formula], ...]
    """`Item.claimed_formulas()`."""
    steps: tuple[str, ...]
    data: dict[str, bytes]
    """Data files by path from the root; the runner puts them in the working folder."""
    limits: Limits
    prose: tuple[Passage, ...] = ()
    """The words around `formulas`, for the kinds that can be `computed`."""
