"""JSON Schemas for editors, generated from the models that the reader uses."""

import json
from typing import Any

import msgspec

from lemmary.model.settings import WARNINGS, Settings
from lemmary.reading.front_matter import ItemFront, TopicFront

SCHEMAS = {"item": ItemFront, "topic": TopicFront, "settings": Settings}


def json_schema(name: str) -> str:
    _, models = msgspec.json.schema_components([SCHEMAS[name]], ref_template="#/$defs/{name}")
    for model in models.values():
        for field in model["properties"].values():
            _loosen(field)
    root = models.pop(SCHEMAS[name].__name__)
    if name == "settings":
        root["properties"]["rules"]["propertyNames"] = {"enum": sorted(WARNINGS)}
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": models}
    return json.dumps(schema, indent=2) + "\n"


def _loosen(field: dict[str, Any]) -> None:
    """Accept what the reader does: `title: 1729`, an empty `deps:`, one id for a list of them."""
    if field.get("type") == "string":
        field["type"] = ["string", "number", "boolean", "null"]
    elif field.get("type") == "array":
        field["type"] = ["array", "string", "null"]
        if "$ref" in field["items"]:
            field["items"] = {"anyOf": [field["items"], {"type": "string"}]}
    elif field.get("type") == "object":
        field["type"] = ["object", "null"]
