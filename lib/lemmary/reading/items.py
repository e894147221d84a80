"""One item, from its text."""

import re

from msgspec.structs import replace

from lemmary.model.diagnostic import Diagnostic, Refusal
from lemmary.model.item import Fact, Item, Source
from lemmary.model.library import Macro
from lemmary.model.review import Review, ReviewKind
from lemmary.model.text import Text
from lemmary.reading.body import read_body
from lemmary.reading.files import decode
from lemmary.reading.front_matter import (
    ItemFront,
    Sources,
    Verification,
    named,
    read_front,
    split_front_matter,
)
from lemmary.reading.spans import FACT_LABEL, Scanner
from lemmary.reading.yaml_tree import Tree

PASSING = frozenset({"pass", "passed", "certify", "certified"})
NOT_AUDITED = frozenset({"", "false", "no", "off", "none", "n/a", "pending", "todo"})


def read_item(
    id: str, file: str, data: bytes, macros: dict[str, Macro]
) -> tuple[Item, list[Diagnostic]]:
    """An unreadable file still gives an Item, so that what rests on it is blocked."""
    problems: list[Refusal] = []
    item = None
    try:
        item = _read(id, file, decode(data), Scanner(macros, problems))
    except Refusal as refusal:
        problems.append(refusal)
    return item or unreadable(id, file), [problem.at(file, id) for problem in problems]


def unreadable(id: str, file: str) -> Item:
    return Item(id, file, "remark", Text(id, 1))


def prose(tree: Tree, scanner: Scanner, *path: str) -> Text:
    """A front-matter value that may hold math and links."""
    try:
        source, line, folded = tree.prose(*path)
    except Refusal as refusal:
        scanner.problems.append(refusal)
        source, line, folded = tree.typed(*path), tree.line(*path), False
    text = scanner.text(source.rstrip(), line)
    if folded:
        text = replace(text, markdown=re.sub(r"(?<!\n)\n(?![\n ])", " ", text.markdown))
    return text


def title(tree: Tree, scanner: Scanner, key: str = "title") -> Text:
    text = prose(tree, scanner, key)
    return replace(text, markdown=" ".join(text.markdown.split()))


def _read(id: str, file: str, text: str, scanner: Scanner) -> Item | None:
    tree, markdown, line = split_front_matter(text)
    if tree is None:
        message = "An item opens with front matter: `---`, its `kind` and `title`, and `---`."
        raise Refusal("front-matter", message)
    problems = scanner.problems
    if (front := read_front(tree, ItemFront, problems)) is None:
        return None
    if front.id not in ("", id):
        message = f"`id` is `{front.id}`, but the file is named `{id}`. Make them agree."
        problems.append(Refusal("id-mismatch", message, tree.line("id")))
    body = read_body(scanner.lift(markdown, line))
    body.add_given(prose(tree, scanner, "given") if front.given else None)
    return Item(
        id=id,
        file=file,
        kind=front.kind,
        title=title(tree, scanner),
        short=title(tree, scanner, "short") if front.short else None,
        aliases=named(tree, "aliases", front.aliases),
        provenance=front.provenance,
        origin=front.origin.lower(),
        draft=front.status == "draft",
        landmark=front.landmark,
        proved_here=front.proved_here,
        proof_strategy=front.proof_strategy,
        deps=named(tree, "deps", front.deps),
        justified_by=named(tree, "justified_by", front.justified_by),
        statement=tuple(body.statement),
        references=tuple(body.references),
        given=body.given,
        facts=(*_facts(tree, scanner, front), *body.facts),
        proof=body.proof,
        remarks=tuple(body.remarks),
        sources=_sources(tree, front.sources, problems) if front.sources else (),
        recorded=_recorded(front.verification) if front.verification else (),
        meta=tree.data,
    )


def _facts(tree: Tree, scanner: Scanner, front: ItemFront) -> list[Fact]:
    facts = []
    for key in front.facts:
        label, line = key.upper(), tree.line("facts", key)
        if not re.fullmatch(FACT_LABEL, label):
            message = f"`{key}` is no label for a fact. Use F, A, L or C and a number, as in F1."
            scanner.problems.append(Refusal("bad-field", message, line))
        else:
            facts.append(Fact(label, line, prose(tree, scanner, "facts", key)))
    return facts


def _sources(tree: Tree, sources: Sources, problems: list[Refusal]) -> tuple[Source, ...]:
    found = []
    for key, entries in (("references", sources.references), ("scraped", sources.scraped)):
        for index, e in enumerate(entries):
            line = tree.line("sources", key, index)
            if e.title or e.url or e.cite:
                scraped = key == "scraped"
                found.append(
                    Source(line, e.title, e.url, e.locator, e.note, e.license, e.cite, scraped)
                )
            else:
                message = "A source needs a `title`, a `url` or a `cite`."
                problems.append(Refusal("bad-field", message, line))
    return tuple(found)


def _recorded(verification: Verification) -> tuple[Review, ...]:
    found = []
    if (audited := verification.audited).lower() not in NOT_AUDITED:
        found.append(Review("audit", True, date=audited if audited[0].isdigit() else ""))
    kinds: tuple[ReviewKind, ...] = ("model-audit", "judge")
    for kind, record in zip(kinds, (verification.verified, verification.judge), strict=True):
        # A record without a verdict says neither pass nor fail, so there is nothing to show.
        if record and record.verdict:
            found.append(Review(kind, record.verdict.lower() in PASSING, record.model, record.date))
    return tuple(found)
