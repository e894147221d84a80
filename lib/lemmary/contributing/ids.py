"""Whether a name is free to become an item's id."""

import re
from unicodedata import normalize

from lemmary.model.diagnostic import Refusal
from lemmary.model.library import Library
from lemmary.reading.layout import is_valid_id

# Narrower than what the reader takes: an id of this form needs no quoting in YAML or Python.
PLAIN = re.compile(r"(?!(?:null|false|readme)$)\w[\w.-]*(?<!\.md)(?<!\.py)", re.IGNORECASE)


def free_id(library: Library, name: str, claimant: str = "") -> str:
    """The name as an id. `claimant` may take back one of its own aliases. Raises Refusal."""
    id = normalize("NFC", name)
    if not (PLAIN.fullmatch(id) and is_valid_id(id)):
        raise Refusal("bad-id", f"`{id}` cannot be an id. Use letters, digits and hyphens.")
    for taken, owner in library.names.items():
        if taken.casefold() == id.casefold() and owner != claimant:
            raise Refusal("duplicate-id", f"`{taken}` already names {library.items[owner].file}.")
    if id in library.topic_names:
        topic = library.topics[library.topic_names[id]]
        raise Refusal("duplicate-id", f"`{id}` already names the topic {topic.file}.")
    return id
