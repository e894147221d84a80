"""`lemmary.yml`."""

from lemmary.model.diagnostic import Refusal
from lemmary.model.settings import WARNINGS, Settings
from lemmary.model.spelling import suggestion
from lemmary.reading.schema import conform
from lemmary.reading.yaml_tree import parse_yaml


def read_settings(text: str, problems: list[Refusal]) -> Settings:
    tree = parse_yaml(text)
    settings = conform(tree, Settings, problems) or Settings()
    for code in sorted(settings.rules.keys() - WARNINGS):
        hint = suggestion(code, WARNINGS) or f" The warnings are: {', '.join(sorted(WARNINGS))}."
        message = f"`{code}` is not a warning's code, and an error cannot be lowered.{hint}"
        problems.append(Refusal("bad-field", message, tree.line("rules", code)))
    rules = tree.data.get("rules")
    for code in [code for code in rules if not rules[code]] if type(rules) is dict else ():
        message = f"`{code}` needs a severity: off, warning or error."
        problems.append(Refusal("bad-field", message, tree.line("rules", code)))
    return settings
