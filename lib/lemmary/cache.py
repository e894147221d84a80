"""Where results are kept between runs, and how they are stored so that damage is noticed."""

import hashlib
import os
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

T = TypeVar("T")
PACKAGE = Path(__file__).parent
_SEAL = 32


def cache_dir() -> str:
    """Outside the checkout, so that a pull request cannot bring its own results."""
    return os.environ.get("LEMMARY_CACHE_DIR") or platformdirs.user_cache_dir("lemmary")


def digest(*parts: object) -> str:
    """A hash of any values that msgspec can encode."""
    return hashlib.sha256(msgspec.msgpack.encode(parts)).hexdigest()[:32]


@cache
def code_digest(*folders: str) -> str:
    """A hash of these folders of Lemmary itself, which is finer than its version number."""
    files = sorted(
        path
        for folder in folders
        for path in (PACKAGE / folder).rglob("*")
        if path.suffix in (".py", ".js", ".html")
    )
    return digest([(path.name, path.read_bytes()) for path in files])


def load(name: str, kind: type[T]) -> T | None:
    """The value stored under `name`, or None if it is absent, damaged or of another shape."""
    try:
        with open(f"{cache_dir()}/{name}", "rb", buffering=0) as file:
            stored = memoryview(file.read())
        if stored[:_SEAL] == _seal(name, stored[_SEAL:]):
            return msgspec.msgpack.decode(stored[_SEAL:], type=kind)
    except (OSError, msgspec.DecodeError):
        pass
    return None


def store(name: str, value: object) -> None:
    """Write atomically. A cache that cannot be written costs time, and nothing else."""
    folder = os.path.dirname(path := f"{cache_dir()}/{name}")
    body = msgspec.msgpack.encode(value)
    with suppress(OSError):
        os.makedirs(folder, mode=0o700, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=folder, prefix=".")
        with open(descriptor, "wb") as file:
            file.writelines((_seal(name, body), body))
        os.replace(draft, path)


def _seal(name: str, body: bytes | memoryview) -> bytes:
    seal = hashlib.sha256(name.encode())
    seal.update(body)
    return seal.digest()
