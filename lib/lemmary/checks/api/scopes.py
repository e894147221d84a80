"""How evidence adds up. A check holds sweeps and variants, and a sweep holds cases."""

from collections.abc import Mapping
from typing import Literal

from lemmary.checks.api.errors import Place
from lemmary.model.evidence import Grade

Kind = Literal["check", "variant", "grid", "sample", "case"]


class Scope:
    def __init__(
        self, kind: Kind, place: Place | None = None, values: Mapping[str, object] | None = None
    ) -> None:
        self.kind = kind
        self.place = place
        self.values = values or {}
        """What names this scope in a failure."""
        self.asserted = False
        """Whether an assertion ran here, if only in a false variant."""
        self.claimed = False
        """Whether an assertion held here, outside every false variant."""
        self.exact = False
        """Whether `confirm`, `identity` or `prove` held here."""
        self.floats = False
        self.grades: set[Grade] = set()
        self.exhaustive = 0
        self.sampled = 0

    def absorb(self, inner: "Scope") -> None:
        """Take over what a finished scope showed."""
        self.asserted |= inner.asserted
        if inner.kind == "variant":
            return
        if inner.kind == "case":
            # Only innermost cases count, so that nesting cannot inflate the number.
            if inner.claimed and not inner.exhaustive and (inner.exact or not inner.sampled):
                self.exhaustive += 1
            # A float beside exact evidence takes nothing away from it.
            self.floats |= inner.floats and not inner.exact
        elif inner.kind == "sample" or inner.floats:
            self.claimed |= inner.claimed
            self.floats |= inner.claimed
            self.sampled += inner.sampled + inner.exhaustive
            return
        self.claimed |= inner.claimed
        self.exact |= inner.exact
        self.grades |= inner.grades
        self.sampled += inner.sampled
        # One case is an example and not a sweep.
        if self.kind != "check" or inner.exhaustive > 1:
            self.exhaustive += inner.exhaustive
