"""Gathering an item's job: its code, the code that it uses, its formulas and its data."""

from msgspec.structs import replace

from lemmary.checks.job import Code, Job, Passage
from lemmary.checks.outline import calls_of_use
from lemmary.graph.dependencies import Dependencies
from lemmary.model.diagnostic import Diagnostic, Refusal
from lemmary.model.item import EXAMPLE_KINDS, Item
from lemmary.model.library import Library
from lemmary.model.spelling import suggestion
from lemmary.model.text import SLOT, Formula, Link, Span
from lemmary.reading.files import decode, read_bytes

DATA_LIMIT_MB = 64
DATA_LIMIT_FILES = 2000
NOT_RUN = "check-not-run"
"""The code of a failure that lies with the machine, and not with the check."""


class CannotCheck(Exception):
    """The run was set up wrongly, so that no item can be blamed. The message says how."""


class Unrunnable(Exception):
    """An item whose check cannot be started."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


def job_for(library: Library, graph: Dependencies, id: str) -> Job:
    """The job of an item that has a `.py` file. Raises `Unrunnable`."""
    return with_page(files_of(library, graph, id, {}), library.items[id])


def files_of(library: Library, graph: Dependencies, id: str, by_id: dict[str, Code]) -> Job:
    """That job, less what the item's Markdown gives. Calls that share `by_id` read code once."""
    by_name: dict[str, Code] = {}
    names = [id]
    for name in names:
        if name in by_name:
            continue
        owner = library.names[name]
        try:
            if owner not in by_id:
                by_id[owner] = _code(library, graph, owner)
        except Refusal as refusal:
            raise Unrunnable(refusal.at(library.checks[owner], id)) from None
        by_name[name] = by_id[owner]
        names += by_id[owner].uses
    page, limits = library.items[id].file, library.settings.limits
    return Job(id, page, by_name, (), (), _data(library, id), limits)


def with_page(job: Job, item: Item) -> Job:
    return replace(
        job,
        formulas=tuple(item.claimed_formulas()),
        steps=tuple(step.number for step in item.steps),
        prose=_prose(item) if item.kind in EXAMPLE_KINDS else (),
    )


def _prose(item: Item) -> tuple[Passage, ...]:
    quoted = [
        section.body
        for section in item.statement
        if item.kind == "false-statement"
        or (section.heading and "refuted" in section.heading.markdown.lower())
    ]
    # The title of any other kind may quote what the item refutes.
    opening = [t for t in (item.kind == "example" and item.title, item.given) if t and t.formulas()]
    return (
        *(Passage(t.fill(_as_words), t.line, unclaimed=tuple(t.formulas())) for t in opening),
        *(Passage(t.fill(_as_words), t.line, t in quoted) for _, t in item.claimed_texts()),
    )


def _as_words(span: Span) -> str:
    if isinstance(span, Formula):
        return SLOT
    return span.label.fill(_as_words) if isinstance(span, Link) and span.label else "[…]"


def _code(library: Library, graph: Dependencies, id: str) -> Code:
    file = library.checks[id]
    data = read_bytes(f"{library.root}/{file}")
    decode(data)  # For its refusals only: tidying the text would change its string literals.
    source = data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    uses = []
    for name, line in calls_of_use(source):
        if name is None:
            advice = 'use() takes an id written out in quotes, as in use("def-norm").'
            raise Refusal("bad-use", advice, line)
        if problem := _why_unusable(library, graph, id, name):
            raise Refusal("bad-use", f'use("{name}"): {problem}', line)
        uses.append(name)
    return Code(file, source, tuple(dict.fromkeys(uses)))


def _why_unusable(library: Library, graph: Dependencies, user: str, name: str) -> str:
    used = library.names.get(name)
    if used is None:
        return f"no item has this id.{suggestion(name, library.names)}"
    if used == user:
        return "an item cannot use itself."
    if used not in graph.deps[user] and used not in graph.ancestors(user):
        return f"{user} does not rest on {used}. Add it to `deps`, or link it in a fact or step."
    if used not in library.checks:
        return f"{used} has no .py file."
    return ""


def _data(library: Library, id: str) -> dict[str, bytes]:
    data: dict[str, bytes] = {}
    room = DATA_LIMIT_MB << 20
    for file in library.data.get(id, ()):
        path = library.root / file
        try:
            room -= path.stat().st_size
            if room >= 0 and len(data) < DATA_LIMIT_FILES:
                data[file] = path.read_bytes()
                continue
            problem = f"The data of {id} exceed {DATA_LIMIT_MB} MB or {DATA_LIMIT_FILES:,} files."
        except OSError as error:
            problem = f"This data file cannot be read: {error.strerror}."
        raise Unrunnable(Diagnostic(file, 1, "bad-data", problem, item=id))
    return data
