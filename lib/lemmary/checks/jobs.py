"""Gathering an item's job: its code, the code that it uses, its formulas and its data."""

import ast

from lemmary.checks.job import Code, Job
from lemmary.checks.outline import calls_of_use
from lemmary.graph.dependencies import Dependencies
from lemmary.model.diagnostic import Diagnostic, Refusal
from lemmary.model.library import Library
from lemmary.model.spelling import suggestion
from lemmary.reading.files import read_text

DATA_LIMIT_MB = 64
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
    item = library.items[id]
    by_id: dict[str, Code] = {}
    by_name: dict[str, Code] = {}
    names = [id]
    for name in names:
        owner = library.names[name]
        try:
            if owner not in by_id:
                by_id[owner] = _code(library, graph, owner)
                names += by_id[owner].uses
        except Refusal as refusal:
            raise Unrunnable(refusal.at(library.checks[owner], id)) from None
        by_name[name] = by_id[owner]
    return Job(
        item=id,
        page=item.file,
        code=by_name,
        formulas=tuple(item.claimed_formulas()),
        steps=tuple(step.number for step in item.steps),
        data=_data(library, id),
        limits=library.settings.limits,
    )


def _code(library: Library, graph: Dependencies, id: str) -> Code:
    file = library.checks[id]
    source = read_text(library.root / file)
    uses = {}
    for call in calls_of_use(source):
        match [*call.args, *(keyword.value for keyword in call.keywords)]:
            case [ast.Constant(value=str(name))]:
                uses[name] = call.lineno
            case _:
                advice = 'use() takes an id written out in quotes, as in use("def-norm").'
                raise Refusal("bad-use", advice, call.lineno)
    for name, line in uses.items():
        if problem := _why_unusable(library, graph, id, name):
            raise Refusal("bad-use", f'use("{name}"): {problem}', line)
    return Code(file, source, tuple(uses))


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
    data = {}
    room = DATA_LIMIT_MB << 20
    for file in library.data.get(id, ()):
        path = library.root / file
        try:
            room -= path.stat().st_size
            if room >= 0:
                data[file] = path.read_bytes()
                continue
            problem = f"The data files of {id} exceed {DATA_LIMIT_MB} MB, the limit for one item."
        except OSError as error:
            problem = f"This data file cannot be read: {error.strerror}."
        raise Unrunnable(Diagnostic(file, 1, "bad-data", problem, item=id))
    return data
