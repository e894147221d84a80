"""The ways in which confirming stops."""


class Undecided(Exception):
    """A relation cannot be read or decided. The message is the reason that the page lists."""


class Missing(Undecided):
    """The check gave no value to a name."""


class ConfirmError(Exception):
    """`confirm` was misused."""


class FalseRelation(AssertionError):
    """The page displays a relation that is false, or marks one false that is true."""

    def __init__(self, message: str, line: int, step: str) -> None:
        super().__init__(message, line, step)
        self.line = line
        self.step = step

    def __str__(self) -> str:
        return str(self.args[0])
