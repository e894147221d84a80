"""Small edits to one item, each of which adds a word that its page must then show."""

import re
from itertools import count

from benchmarks.measuring import Failed
from benchmarks.projects import Lemmary
from lemmary.graph.dependencies import Dependencies
from lemmary.site.addresses import item_path

PLACES = {
    "proof": re.compile(r"^\d+\.\d+ ", re.M),
    "statement": re.compile(r"^## .*\n\s*", re.M),
    "title": re.compile(r"""^title:\s*(?:[>|][-+]?\s*)?["']?""", re.M),
}
_numbers = count()


class Editor:
    def __init__(self, project: Lemmary) -> None:
        """Chooses a proved item in a topic, with as near to the mean number of users as any."""
        library = project.library
        users = Dependencies(library).users
        mean = sum(map(len, users.values())) / len(users)
        proved = [id for id, item in library.items.items() if item.steps and id in library.homes]
        if not proved:
            raise Failed("no topic lists an item with numbered steps, so there is none to edit")
        self.id = min(proved, key=lambda id: abs(len(users[id]) - mean))
        self.users = len(users[self.id])
        self.path = item_path(self.id)
        self.root = project.content
        self.file = self.root / library.items[self.id].file

    def edit(self, part: str) -> str:
        """Returns the new word."""
        word = f"Edit{next(_numbers)}x"
        # A statement may open with a list or a fence, which must keep its line to itself.
        addition = word + ("\n\n" if part == "statement" else " ")
        text, found = PLACES[part].subn(rf"\g<0>{addition}", self.file.read_text("utf-8"), count=1)
        if not found:
            raise Failed(f"the {part} of {self.id} was not found")
        self.file.write_text(text, "utf-8")
        return word
