"""One item, from its text."""

import re

from msgspec.structs import replace

from lemmary.model.diagnostic import Diagnostic, Refusal
from lemmary.model.item import DEFINING_KINDS, Bulk, Fact, Item, Source
from lemmary.model.library import Macro
from lemmary.model.review import Review, ReviewKind
from lemmary.model.text import Text
from lemmary.reading.body import read_body
from lemmary.reading.facts import LABELS, empty_fact
from lemmary.reading.files import decode
from lemmary.reading.front_matter import (
    ItemFront,
    Sources,
    Verification,
    named,
    read_front,
    split_front_matter,
)
from lemmary.reading.lifted import joined
from lemmary.reading.spans import Scanner
from lemmary.reading.tokens import FACT_LABEL
from lemmary.reading.yaml_tree import Tree

PASSING = frozenset({"pass", "passed", "certify", "certified"})
DATE = re.compile(r"[0-9][-0-9./:+TZ ]*")
NOT_AUDITED = frozenset({"", "false", "no", "off", "none", "n/a", "pending", "todo"})


def read_item(
    id: str, file: str, data: bytes, macros: dict[str, Macro]
) -> tuple[Item, list[Diagnostic]]:
    """An unreadable file still gives an Item, so that what rests on it is blocked."""
    problems: list[Refusal] = []
    item = None
    try:
        text = decode(data)
        item = _read(id, file, text, scanner := Scanner(macros, problems))
        if scanner.numbering.missed:
            # The body and the front matter are scanned in turn, and may refer to each other.
            problems.clear()
            item = _read(
                id, file, text, Scanner(macros, problems, labels=scanner.numbering.numbers)
            )
    except Refusal as refusal:
        problems.append(refusal)
    return item or unreadable(id, file), [problem.at(file, id) for problem in problems]


def unreadable(id: str, file: str) -> Item:
    return Item(id, file, "remark", Text(id, 1))


def prose(tree: Tree, scanner: Scanner, *path: str) -> Text:
    """A front-matter value that may hold math and links."""
    source, line, folded = tree.prose(*path)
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
    proves = front.proved_here and front.kind not in (*DEFINING_KINDS, "remark")
    body = read_body(scanner.lift("\n" + markdown, line - 1), proves, problems)
    given = [prose(tree, scanner, "given"), *body.given] if front.given else body.given
    return Item(
        id=id,
        file=file,
        kind=front.kind,
        title=title(tree, scanner),
        short=title(tree, scanner, "short") if front.short else None,
        aliases=named(tree, "aliases", problems),
        provenance=front.provenance,
        origin=front.origin.lower(),
        draft=front.status == "draft",
        landmark=front.landmark,
        proved_here=front.proved_here,
        proof_strategy=front.proof_strategy,
        deps=named(tree, "deps", problems),
        justified_by=named(tree, "justified_by", problems),
        statement=tuple(body.statement),
        packed=Bulk(
            references=tuple(body.references),
            given=joined(given) if given else None,
            facts=(*_facts(tree, scanner, front), *body.facts),
            proof=body.proof,
            remarks=tuple(body.remarks),
            meta=tree.data,
        ),
        sources=_sources(tree, front.sources, problems) if front.sources else (),
        recorded=_recorded(tree, front.verification, problems) if front.verification else (),
    )


def _facts(tree: Tree, scanner: Scanner, front: ItemFront) -> list[Fact]:
    facts, problems, typed = [], scanner.problems, tree.data.get("facts")
    for key in typed if type(typed) is dict else ():
        label, line = key.upper(), tree.line("facts", key)
        if not re.fullmatch(FACT_LABEL, label):
            message = f"`{key}` is no label for a fact. {LABELS}, as in F1."
            problems.append(Refusal("bad-fact", message, line))
            continue
        if refusal := tree.cut_by_comment("facts", key):
            problems.append(refusal)
        elif not tree.data["facts"][key] or front.facts.get(key) == "":
            problems.append(empty_fact(label, line))
        # A fact whose text is refused is still declared, or each step that cites it would fail too.
        text = prose(tree, scanner, "facts", key) if key in front.facts else Text("", line)
        facts.append(Fact(label, line, text))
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


def _recorded(
    tree: Tree, verification: Verification, problems: list[Refusal]
) -> tuple[Review, ...]:
    found = []
    audited = verification.audited
    if DATE.fullmatch(audited):
        found.append(Review("audit", True, date=audited))
    elif audited.lower() in (*PASSING, "true", "yes"):
        found.append(Review("audit", True))
    elif audited.lower() not in NOT_AUDITED:
        message = f"`verification.audited` is `{audited}`, and must be a date, as in 2026-08-02."
        problems.append(Refusal("bad-field", message, tree.line("verification", "audited")))
    kinds: tuple[ReviewKind, ...] = ("model-audit", "judge")
    for kind, record in zip(kinds, (verification.verified, verification.judge), strict=True):
        # A record without a verdict says neither pass nor fail, so there is nothing to show.
        if record and record.verdict:
            found.append(Review(kind, record.verdict.lower() in PASSING, record.model, record.date))
    return tuple(found)
