"""What rests on what, and which topic holds it."""

from dataclasses import dataclass
from random import Random

from benchmarks.synthetic.prose import Prose, spread

ITEMS_A_TOPIC = 16
TOPICS_A_CATEGORY = 23
DEPENDENCIES = 8
DEFINITIONS = 0.17
KINDS = {
    "theorem": 26,
    "lemma": 22,
    "example": 17,
    "counterexample": 10,
    "corollary": 8,
    "false-statement": 7,
    "remark": 7,
    "proposition": 1,
}
"""The weights of the kinds that follow a topic's definitions."""


@dataclass
class Node:
    id: str
    kind: str
    deps: list[str]


Plan = list[list[Node]]
"""The topics, in an order in which nothing rests on what comes later."""


def typical(items: int, seed: int = 0) -> Plan:
    """Topics open with definitions, and each leans on a few others, so most items have no users."""
    random = Random(seed)
    prose = Prose(random)
    weights = [spread(random, 0.55) for _ in range(max(1, round(items / ITEMS_A_TOPIC)))]
    plan: Plan = []
    count, share, whole = 0, 0.0, sum(weights)
    for weight in weights:
        share += weight
        size = round(items * share / whole) - count
        if size:
            plan.append(_topic(prose, range(count, count + size), _prerequisites(random, plan)))
        count += size
    return plan


def hub(dependants: int) -> Plan:
    nodes = [Node(f"lem-{n}", "lemma", ["def-hub"]) for n in range(dependants)]
    return _in_topics([Node("def-hub", "definition", []), *nodes])


def chain(depth: int) -> Plan:
    return _in_topics(
        [Node(f"lem-{n}", "lemma", [f"lem-{n - 1}"] if n else []) for n in range(depth)]
    )


def one_topic(items: int) -> Plan:
    return [[node for topic in typical(items) for node in topic]]


def _in_topics(nodes: list[Node]) -> Plan:
    return [nodes[at : at + ITEMS_A_TOPIC] for at in range(0, len(nodes), ITEMS_A_TOPIC)]


def _prerequisites(random: Random, plan: Plan) -> Plan:
    """Some neighbours, and some of the library's foundations."""
    if not plan:
        return []
    near = random.choices(plan[-TOPICS_A_CATEGORY:], k=3)
    return near + [plan[int(len(plan) * random.random() ** 2)] for _ in range(5)]


def _topic(prose: Prose, numbers: range, prerequisites: Plan) -> list[Node]:
    random = prose.random
    nodes: list[Node] = []
    for place, number in enumerate(numbers):
        defines = place < round(len(numbers) * DEFINITIONS)
        kind = "definition" if defines else random.choices(list(KINDS), list(KINDS.values()))[0]
        wanted = round(DEPENDENCIES * (0.45 if defines else 1.13) * spread(random, 0.65))
        sources = [nodes] * 4 * bool(nodes) + prerequisites
        deps: dict[str, None] = {}
        for _ in range(4 * wanted if sources else 0):
            if len(deps) < wanted:
                deps[_cited(random, random.choice(sources), defines).id] = None
        nodes.append(Node(f"{kind[:3]}-{prose.slug(5)}-{number}", kind, list(deps)))
    return nodes


def _cited(random: Random, topic: list[Node], by_definition: bool) -> Node:
    """The earlier in its topic, the likelier. A definition cites only the openings of topics."""
    reach = len(topic) * (DEFINITIONS if by_definition else 1)
    return topic[int(reach * random.random() ** 6)]
