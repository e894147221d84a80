"""How a check fails: something is false, or it shows nothing."""

Place = tuple[str, int]
"""A file, from the library's root, and a line."""


class Failure(Exception):
    """Without a `place`, it lies in the innermost frame of the library's code."""

    def __init__(self, code: str, message: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.place = place


class Falsified(Failure, AssertionError):
    """A claim was decided, and is false. Nothing else refutes a variant."""


class Tripped(Failure, AssertionError):
    """An assert in used code is false. It guards that code, and says nothing about a variant."""


class Unsound(Failure):
    """The check cannot show what it seems to show."""


def misuse(message: str) -> Unsound:
    return Unsound("api-misuse", message)
