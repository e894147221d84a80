"""Jobs made from a few lines of source."""

import textwrap

from lemmary.checks.job import Code, Job
from lemmary.model.settings import Limits
from lemmary.model.text import Formula

IMPORTS = "from lemmary import *\n"
PAGE_LINE = 10


def file(source):
    return IMPORTS + textwrap.dedent(source).lstrip("\n")


def body(source, steps='"1.1"'):
    """A file whose one check has this body."""
    lines = textwrap.indent(textwrap.dedent(source).strip("\n"), "    ")
    return f"@check({steps})\ndef claim():\n{lines}\n"


def job(source, used=None, formulas=(), data=None, **limits):
    """`used` holds sources by id, and `formulas` pairs of a step and TeX, one to a line."""
    used = used or {}
    code = {id: Code(f"items/{id}.py", file(text)) for id, text in used.items()}
    return Job(
        item="lem",
        page="items/lem.md",
        code={"lem": Code("items/lem.py", file(source), tuple(used)), **code},
        formulas=tuple(
            (step, Formula(tex, line)) for line, (step, tex) in enumerate(formulas, PAGE_LINE)
        ),
        steps=("1.1", "2.1"),
        data=data or {},
        limits=Limits(**limits),
    )
