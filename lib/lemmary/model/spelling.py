"""What the author probably meant."""

from collections.abc import Iterable
from difflib import get_close_matches


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no known name is near."""
    nearest = get_close_matches(name[:200].lower(), list(known), n=1)
    return f" Did you mean `{nearest[0]}`?" if nearest else ""


def one_edit_apart(a: str, b: str) -> bool:
    """Whether at most one insertion, deletion, replacement or swap turns `a` into `b`."""
    at = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), None)
    if at is None:
        return abs(len(a) - len(b)) <= 1
    a, b = a[at:], b[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]
