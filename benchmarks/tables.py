"""Markdown tables, a line at a time."""

from collections.abc import Callable
from dataclasses import dataclass

from benchmarks.measuring import Failed, Figure

HEAD = "| work | Lemmary | against | ratio | target | result |\n|---|--:|--:|--:|--:|---|"


@dataclass(frozen=True)
class Line:
    work: str
    ours: Figure | None = None
    other: Figure | None = None
    faster: float | None = None
    """A target: `other` is at least so many times `ours`."""
    at_most: float | None = None
    """A target: `ours` is at most so many times `other`, or with no `other`, so many units."""
    note: str = ""
    failed: bool = False

    def __str__(self) -> str:
        ratio, target, result = self._comparison()
        cells = [self.work, _shown(self.ours), _shown(self.other), ratio, target]
        cells.append("; ".join(filter(None, [result, self.note])))
        return "| " + " | ".join(" ".join(c.split()).replace("|", r"\|") for c in cells) + " |"

    def _comparison(self) -> tuple[str, str, str]:
        if not self.ours or not (self.other or self.at_most):
            return "", "", "**failed**" if self.failed else ""
        if self.at_most:
            value = self.ours.value / (self.other.value if self.other else 1)
            ratio, unit = (f"{value:.2f}×", "×") if self.other else ("", f" {self.ours.unit}")
            return ratio, f"≤ {self.at_most:,g}{unit}", _result(value <= self.at_most)
        assert self.other
        value = self.other.value / self.ours.value
        if not self.faster:
            return f"{value:.2f}×", "", ""
        return f"{value:.2f}×", f"≥ {self.faster:g}×", _result(value >= self.faster)


def attempt(work: str, measure: Callable[[], Figure]) -> Line:
    """A failure costs this line, and not the rest of its table."""
    try:
        return Line(work, measure())
    except Failed as failure:
        return Line(work, note=str(failure), failed=True)


def _result(met: bool) -> str:
    return "met" if met else "**missed**"


def _shown(figure: Figure | None) -> str:
    if figure is None:
        return ""
    if figure.unit != "s":
        return f"{figure.value:,.1f} {figure.unit}"
    cpu = "" if figure.cpu is None else f"CPU {figure.cpu:.2f}, "
    return f"{figure.value:.2f} s ({cpu}n={figure.runs})"
