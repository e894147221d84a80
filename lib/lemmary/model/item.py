"""An item, and the parts of its page."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, get_args

from msgspec import Raw, Struct, field, msgpack
from msgspec.structs import force_setattr

from lemmary.model.review import Review
from lemmary.model.text import Formula, Link, Text

Kind = Literal[
    "definition",
    "algorithm",
    "theorem",
    "lemma",
    "proposition",
    "corollary",
    "example",
    "counterexample",
    "false-statement",
    "remark",
]
KINDS: tuple[Kind, ...] = get_args(Kind)
EXAMPLE_KINDS = frozenset({"example", "counterexample", "false-statement"})
DEFINING_KINDS = frozenset({"definition", "algorithm"})

StatementOrigin = Literal["literature-derived", "ai-altered", "ai-generated", "human-authored"]
ProofOrigin = Literal[StatementOrigin, "not-supplied", "not-applicable"]


class Provenance(Struct, frozen=True):
    statement: StatementOrigin | None = None
    proof: ProofOrigin | None = None
    model: str = ""


class Source(Struct, frozen=True, array_like=True, gc=False):
    line: int
    title: str = ""
    url: str = ""
    locator: str = ""
    note: str = ""
    license: str = ""
    cite: str = ""
    scraped: bool = False


class Section(Struct, frozen=True, array_like=True, gc=False):
    heading: Text | None
    """None for text that stands before the first heading."""
    body: Text


class Fact(Struct, frozen=True, array_like=True, gc=False):
    label: str
    line: int
    text: Text


class Tag(Struct, frozen=True, array_like=True, gc=False):
    kind: Literal["given", "fact", "step", "method", "unknown"]
    name: str
    """The fact's label, the step's number, or the method in lower case."""
    text: str
    """As typed, note included."""
    line: int
    steps: tuple[str, ...] = ()
    """Every step that the tag names, in its note too."""
    typeset: Text | None = None
    """The tag as prose, when its note holds math."""


class Step(Struct, frozen=True, array_like=True, gc=False):
    number: str
    line: int
    text: Text
    tags: tuple[Tag, ...]
    ends_proof: bool = False


class Proof(Struct, frozen=True, array_like=True, gc=False):
    heading: Text
    prose: Text
    """What stands before the first step: the whole proof, when it has no steps."""
    steps: tuple[Step, ...] = ()


class Bulk(Struct, frozen=True, array_like=True):
    """Most of an item's text, which most runs never look at."""

    references: tuple[Section, ...] = ()
    given: Text | None = None
    facts: tuple[Fact, ...] = ()
    proof: Proof | None = None
    remarks: tuple[Section, ...] = ()
    meta: dict[str, Any] = {}


_unpack = msgpack.Decoder(Bulk).decode
if TYPE_CHECKING:
    Packed = Bulk | Raw
else:
    Packed = Raw  # So that an item comes out of the cache with its Bulk still encoded.


class Item(Struct, frozen=True, array_like=True, dict=True):
    id: str
    file: str
    """POSIX path from the library's root."""
    kind: Kind
    title: Text
    short: Text | None = None
    aliases: tuple[Link, ...] = ()
    provenance: Provenance = Provenance()
    origin: str = ""
    draft: bool = False
    landmark: bool = False
    proved_here: bool = True
    proof_strategy: str = ""
    deps: tuple[Link, ...] = ()
    """As declared. `dependency_links` adds those that the proof links."""
    justified_by: tuple[Link, ...] = ()
    statement: tuple[Section, ...] = ()
    packed: Packed = field(default_factory=Bulk)
    sources: tuple[Source, ...] = ()
    recorded: tuple[Review, ...] = ()
    """Reviews typed into the front matter."""
    needs: tuple[str, ...] = ()
    """Derived: the names in `dependency_links`, each once."""
    mentions: tuple[str, ...] = ()
    """Derived: the names that its prose links, each once."""
    is_plain: bool | None = None
    """Derived: whether it surely holds no Markdown link, image or figure."""

    def __post_init__(self) -> None:
        """What is derived is cached with the item, which spares each run a walk over its spans."""
        if self.is_plain is not None:
            return
        texts = self.texts()
        mentions = {link.target: None for text in texts for link in text.links()}
        markdown = "".join([text.markdown for text in texts])
        force_setattr(self, "needs", tuple({k.target: None for k in self.dependency_links()}))
        force_setattr(self, "mentions", tuple(mentions))
        force_setattr(self, "is_plain", not any(s in markdown for s in ("](", "]:", "![", "tikz")))

    @property
    def is_result(self) -> bool:
        """Whether the item makes a claim."""
        return not self.proved_here or self.kind not in ("definition", "algorithm", "remark")

    @cached_property
    def bulk(self) -> Bulk:
        return _unpack(self.packed) if isinstance(self.packed, Raw) else self.packed

    @property
    def references(self) -> tuple[Section, ...]:
        return self.bulk.references

    @property
    def given(self) -> Text | None:
        return self.bulk.given

    @property
    def facts(self) -> tuple[Fact, ...]:
        return self.bulk.facts

    @property
    def proof(self) -> Proof | None:
        return self.bulk.proof

    @property
    def steps(self) -> tuple[Step, ...]:
        return proof.steps if (proof := self.bulk.proof) else ()

    @property
    def remarks(self) -> tuple[Section, ...]:
        """Remarks, Scratch, and whatever else follows the proof."""
        return self.bulk.remarks

    @property
    def meta(self) -> dict[str, Any]:
        """The front matter as plain data, unknown keys included, for templates."""
        return self.bulk.meta

    def texts(self) -> list[Text]:
        """Every piece of prose in the item."""
        found = [self.title, self.short, self.given, *(fact.text for fact in self.facts)]
        for section in (*self.statement, *self.references, *self.remarks):
            found += (section.heading, section.body)
        if self.proof:
            found += (self.proof.heading, self.proof.prose, *(step.text for step in self.steps))
            found += [tag.typeset for step in self.steps for tag in step.tags]
        return [text for text in found if text]

    def dependency_links(self) -> list[Link]:
        """What the item rests on: `deps`, and every link in a fact, a step or a prose proof."""
        links = list(self.deps)
        for fact in self.facts:
            links += fact.text.links()
        for step in self.steps:
            links += step.text.links()
        if self.proof and not self.steps:
            links += self.proof.prose.links()
        return links

    def claimed_texts(self) -> list[tuple[str, Text]]:
        """The statement and the proof, each piece with its step; "" is the statement."""
        found = [("", t) for s in self.statement for t in (s.heading, s.body) if t]
        if self.proof:
            found.append(("", self.proof.prose))
        for step in self.steps:
            found.append((step.number, step.text))
            found += [(step.number, tag.typeset) for tag in step.tags if tag.typeset]
        return found

    def claimed_formulas(self) -> list[tuple[str, Formula]]:
        """The formulas that a check can confirm, each with its step."""
        return [(step, f) for step, text in self.claimed_texts() for f in text.formulas()]
