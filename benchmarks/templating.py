"""The text of the files that the benchmarks write."""

from pathlib import Path

import jinja2

TEMPLATES = Path(__file__).parent / "templates"
_environment = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)


def render(template: str, **values: object) -> str:
    return _environment.get_template(f"{template}.jinja").render(values)


def write(path: Path, text: str) -> None:
    """A file that already holds this text is left alone, since builders look at its time."""
    if not path.exists() or path.read_text("utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
