"""A new library, from the files under `templates/library/`."""

import json
import os
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from lemmary.contributing.schema import json_schema
from lemmary.model.diagnostic import Refusal
from lemmary.reviews.records import one_line

TEMPLATES = Path(__file__).with_name("templates")


def render(template: str, **values: object) -> str:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    return environment.get_template(template).render(values)


def library_files(name: str, owner: str, origin: str) -> dict[str, str]:
    """Text by path. A template's name spells a leading dot `dot-`, so that no tool obeys it."""
    files = {"item.schema.json": json_schema("item")}
    values = {"name": json.dumps(one_line(name), ensure_ascii=False), "owner": owner}
    for path in sorted((TEMPLATES / "library").rglob("*.*")):
        template = path.relative_to(TEMPLATES).as_posix()
        file = template.removeprefix("library/").replace("dot-", ".").removesuffix(".jinja")
        if path.suffix == ".jinja":
            files[file] = render(template, origin=origin, **values)
        else:
            files[file] = path.read_text("utf-8")
    return files


def create(folder: Path, files: dict[str, str]) -> None:
    """Write all the files, or none if one exists. A repository keeps its README and .gitignore."""
    taken = [file for file in files if os.path.lexists(folder / file)]
    if needed := [file for file in taken if file not in ("README.md", ".gitignore")]:
        raise Refusal("exists", f"Nothing was written, because {folder} has {', '.join(needed)}.")
    for file in files.keys() - taken:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        with open(folder / file, "x", encoding="utf-8", newline="") as stream:
            stream.write(files[file])
