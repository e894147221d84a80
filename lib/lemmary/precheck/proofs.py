"""Rules about one proof. Each yields (line, code, message)."""

from collections.abc import Iterator

from lemmary.model.item import Item, Step
from lemmary.model.text import FactReference, Text
from lemmary.precheck.names import hints
from lemmary.reading.tags import METHODS

Findings = Iterator[tuple[int, str, str]]

DISCHARGES = {
    "base": "discharge-induction",
    "ih": "discharge-induction",
    "assume-contra": "discharge-contradiction",
}


def duplicates(item: Item) -> Findings:
    facts = [("fact", fact.label, fact.line) for fact in item.facts]
    seen: dict[str, int] = {}
    for what, name, line in facts + [("step", step.number, step.line) for step in item.steps]:
        if name in seen:
            message = f"The {what} {name} already stands on line {seen[name]}. Renumber one."
            yield line, f"duplicate-{what}", message
        seen.setdefault(name, line)


def unknown_facts(item: Item) -> Findings:
    labels = {fact.label: None for fact in item.facts}
    citers = [(f"Step {step.number}", _cited_facts(step)) for step in item.steps]
    if item.proof:
        citers.append(("The proof", _references(item.proof.prose)))
    unknown = [
        (who, *cite) for who, cited in citers for cite in cited.items() if cite[0] not in labels
    ]
    if not unknown:
        return
    hosts = {label: fact.label for fact in item.facts for label in _references(fact.text)}
    declared = f"the facts are {', '.join(list(labels)[:20])}"
    for who, label, line in unknown:
        if label in hosts:
            mend = (
                f"its label sits inside the paragraph of {hosts[label]}, so it declares "
                f"nothing. Start a new paragraph at [{label}]"
            )
        elif labels:
            mend = f"{declared}. Declare it, or cite another"
        else:
            mend = "there are no facts. Declare it in `facts`, or under `## Facts & Assumptions`"
        yield line, "unknown-fact", f"{who} cites {label}, but {mend}."


def steps_not_earlier(item: Item) -> Findings:
    numbers, earlier = {step.number for step in item.steps}, set()
    for step in item.steps:
        for tag in step.tags:
            for number in tag.steps:
                if number in earlier:
                    continue
                if number in numbers:
                    code, fault = (
                        "later-step",
                        "is not earlier. A step rests only on those above it",
                    )
                else:
                    code, fault = "unknown-step", "the proof lacks. Correct the number"
                if code == "unknown-step" or number == step.number:
                    fault += ". A number opens a step only after a blank line or tags"
                yield tag.line, code, f"Step {step.number} cites step {number}, which {fault}."
        earlier.add(step.number)


def undischarged(item: Item) -> Findings:
    tags = [tag for step in item.steps for tag in step.tags if tag.kind == "method"]
    present = {tag.name for tag in tags}
    for tag in tags:
        if (needed := DISCHARGES.get(tag.name)) and needed not in present:
            present.add(needed)
            message = f"`{tag.text}` opens an argument that no step closes. Tag one `{needed}`."
            yield tag.line, "undischarged", message


def unused_facts(item: Item) -> Findings:
    if not item.proof:
        return
    cited = {label for step in item.steps for label in _cited_facts(step)}
    cited.update(_references(item.proof.prose))
    for fact in item.facts:
        if fact.label not in cited:
            yield fact.line, "unused-fact", f"No step cites {fact.label}. Cite it, or remove it."


def dead_steps(item: Item) -> Findings:
    needed = {step.number for step in item.steps[-1:]}
    for step in reversed(item.steps):
        if step.number in needed:
            needed.update(number for tag in step.tags for number in tag.steps)
        else:
            message = f"The last step does not rest on step {step.number}. Cite it, or remove it."
            yield step.line, "dead-step", message


def odd_tags(item: Item) -> Findings:
    hint = hints(["given", *METHODS], " Use `given`, a fact, a step or a method such as `algebra`.")
    for step in item.steps:
        if not step.tags:
            message = f"Step {step.number} has no tags. End it with what it uses: [F1, step 1.1]."
            yield step.line, "untagged-step", message
        for tag in step.tags:
            if tag.kind == "unknown":
                yield tag.line, "unknown-tag", f"`{tag.text}` is not a known tag.{hint(tag.name)}"


def end_mark(item: Item) -> Findings:
    for step in item.steps[:-1]:
        if step.ends_proof:
            yield step.line, "qed", f"∎ follows step {step.number}. Move it to the last step."
    for step in item.steps[-1:]:
        if not step.ends_proof:
            yield step.line, "qed", "The proof does not end in ∎. Put it after the last tags."


def _cited_facts(step: Step) -> dict[str, int]:
    return _references(step.text) | {t.name: t.line for t in step.tags if t.kind == "fact"}


def _references(text: Text) -> dict[str, int]:
    return {span.label: span.line for span in text.spans if type(span) is FactReference}


RULES = (
    duplicates,
    unknown_facts,
    steps_not_earlier,
    undischarged,
    unused_facts,
    dead_steps,
    odd_tags,
    end_mark,
)
