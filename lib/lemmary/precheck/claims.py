"""Rules about what one item says of itself."""

from lemmary.model.item import Item
from lemmary.precheck.proofs import Findings


def no_proof(item: Item) -> Findings:
    proved = item.proof and (item.steps or item.proof.prose.markdown)
    if item.is_result and item.proved_here and not proved:
        message = (
            "The result has no proof. Add `## Proof`, or `proved_here: false` if it is quoted."
        )
        yield item.title.line, "no-proof", message


def no_source(item: Item) -> Findings:
    sourced = item.provenance.statement in ("literature-derived", "ai-altered")
    if sourced and not item.sources:
        message = "The statement is said to have a source. Name it under `sources.references`."
        yield item.title.line, "no-source", message


RULES = (no_proof, no_source)
