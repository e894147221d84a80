"""The styles, scripts and fonts that every site gets."""

from collections.abc import Iterator
from pathlib import Path

from lemmary.cache import PACKAGE
from lemmary.site.addresses import ASSETS

STATIC = Path(__file__).parent / "static"


def assets() -> Iterator[tuple[str, bytes]]:
    """Each file by its place in the site. The stylesheets become one, to save round trips."""
    sheets = sorted((STATIC / "css").glob("*.css"))
    yield f"{ASSETS}/lemmary.css", b"\n".join(sheet.read_bytes() for sheet in sheets)
    for folder in (STATIC / "js", PACKAGE / "vendor"):
        for path in folder.rglob("*"):
            if path.is_file():
                yield f"{ASSETS}/{path.relative_to(folder).as_posix()}", path.read_bytes()
