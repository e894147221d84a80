"""Which file an image's address names. Precheck and the site both ask here, and so agree."""

import os
import posixpath
import re
from pathlib import Path
from urllib.parse import unquote

BITMAPS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif")
REMOTE = re.compile(r"[^/?#]*:|//")


def image_file(root: Path, file: str, address: str) -> str | None:
    """The image's path from the root, if it is a picture that the library holds and may publish."""
    path = posixpath.normpath(posixpath.join(posixpath.dirname(file), unquote(address))).lstrip("/")
    if REMOTE.match(address) or "\0" in path:
        return None
    root = root.resolve()
    real = Path(os.path.realpath(root / path))
    if not (real.is_relative_to(root) and os.path.isfile(real)):
        return None
    if any(part.startswith(".") for part in real.relative_to(root).parts + Path(path).parts):
        return None
    suffixes = {real.suffix.lower(), Path(path).suffix.lower()}
    return path if suffixes == {".svg"} or suffixes.issubset(BITMAPS) else None
