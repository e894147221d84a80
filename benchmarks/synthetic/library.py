"""A plan, written out as a library.

On average an item has 56 formulas, and a body of 3.4 KB below 1 KB of front matter.
"""

from pathlib import Path
from random import Random

from benchmarks.synthetic.plans import TOPICS_A_CATEGORY, Node, Plan
from benchmarks.synthetic.prose import Prose, spread
from benchmarks.templating import render, write
from lemmary.model.item import EXAMPLE_KINDS

FORMULAS = 56
CATEGORIES_A_LEVEL = 10


def generate(root: Path, plan: Plan, seed: int = 0) -> Path:
    prose = Prose(Random(seed))
    for number, nodes in enumerate(plan):
        for node in nodes:
            write(root / "items" / f"{node.id}.md", _item(node, prose))
        topic = render(
            "topic.md",
            title=prose.words(5).capitalize(),
            items=[node.id for node in nodes if node.kind not in EXAMPLE_KINDS],
            examples=[node.id for node in nodes if node.kind in EXAMPLE_KINDS],
            summary=prose.paragraph(8) + " " + prose.words(round(220 * spread(prose.random, 1))),
        )
        folder = root / "library" / category(number, len(plan))
        write(folder / f"{number:04d}-{prose.slug(3)}.md", topic)
    return root


def category(topic: int, topics: int) -> str:
    """The folder of the topic with this number. Categories nest once there are too many."""
    number = topic // TOPICS_A_CATEGORY
    nested = topics > TOPICS_A_CATEGORY * CATEGORIES_A_LEVEL
    return f"field-{number // CATEGORIES_A_LEVEL:02d}/" * nested + f"subject-{number:03d}"


def _item(node: Node, prose: Prose) -> str:
    random = prose.random
    formulas = (FORMULAS - 2) * spread(random, 0.75)
    links = [f"[[{id}]]" for id in node.deps]
    remark = ""
    if random.random() < 0.5:
        remark = " ".join([prose.paragraph(formulas * 0.15), prose.words(40), *links[:6]])
        formulas *= 0.85
    facts, steps = [], []
    if node.kind in ("definition", "remark"):
        statement = " ".join([prose.paragraph(formulas), *links])
    else:
        statement = prose.paragraph(formulas * 0.2)
        cited = [links[at : at + 2] for at in range(0, len(links), 2)]
        facts = [f"{prose.paragraph(formulas * 0.2 / len(cited))} {', '.join(c)}" for c in cited]
        count = 2 + round(formulas / 13)
        share = (0.6 if facts else 0.8) / count
        for step in range(count):
            tags = [f"step {step}.1" if step else "given"]
            tags += [f"F{fact + 1}" for fact in range(step, len(facts), count)]
            steps.append(f"{prose.paragraph(formulas * share)} [{', '.join(tags)}]")
    return render(
        "item.md",
        node=node,
        title=prose.title(),
        landmark=random.random() < 0.46,
        sources=[(prose.words(10), prose.slug(6)) for _ in range(random.randint(1, 4))],
        statement=statement,
        display=prose.display() if random.random() < 0.75 else "",
        given=prose.paragraph(1),
        facts=facts,
        steps=steps,
        remark=remark,
    )
