"""What `lemmary.yml` can set."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    check_seconds: Annotated[float, Meta(gt=0, le=86_400)] = 60.0
    check_memory_mb: Annotated[int, Meta(gt=0, le=2**24)] = 2048
    check_output_kb: Annotated[int, Meta(gt=0, le=2**20)] = 256
    figure_seconds: Annotated[float, Meta(gt=0, le=86_400)] = 30.0


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    limits: Limits = Limits()
    rules: dict[str, Literal["off", "warning", "error"]] = {}
    """The severity of a warning, by its code."""


WARNINGS = frozenset(
    {
        "alias-shadowed",
        "dead-step",
        "indented-code",
        "no-check",
        "no-proof",
        "no-source",
        "no-topic",
        "qed",
        "stray-dollar",
        "undrawn-figure",
        "unknown-tag",
        "untagged-step",
        "unused-fact",
    }
)
"""The codes that `rules` may name. Every other finding is an error."""
