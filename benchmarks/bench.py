"""One run's settings, and the libraries and measurements that its rows share."""

import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from benchmarks.measuring import Failed, Figure, repeated
from benchmarks.peers.builders import PEERS, Peer
from benchmarks.peers.installation import CHECKOUT
from benchmarks.projects import Lemmary
from benchmarks.synthetic import plans
from benchmarks.synthetic.library import generate

STARTER = CHECKOUT / "content"


@dataclass
class Bench:
    scratch: Path
    library: Path | None
    peers: list[str]
    items: int
    large: int
    checks: int
    dependants: int
    depth: int
    topic: int
    repeat: int
    budget: float
    warm_builds: dict[str, Figure] = field(default_factory=dict)
    """Zensical's, after each kind of edit."""

    def median(self, measure: Callable[[], Figure]) -> Figure:
        return repeated(measure, self.repeat, self.budget)

    def folder(self, name: str) -> Path:
        return Path(tempfile.mkdtemp(prefix=f"{name}-", dir=self.scratch))

    def copied(self, library: Path) -> Lemmary:
        folder = self.folder("copy")
        # Plain copies, since a library may be read-only and a link may lead back into it.
        shutil.copytree(library, folder / "content", copy_function=shutil.copyfile)
        return Lemmary(folder)

    def generated(self, plan: plans.Plan) -> Lemmary:
        return Lemmary(generate(self.folder("generated") / "content", plan).parent)

    @cached_property
    def main(self) -> Lemmary:
        """The given library, or a generated one."""
        if self.library:
            return self.copied(self.library)
        return self.generated(plans.typical(self.items))

    @cached_property
    def largest(self) -> Lemmary:
        return self.generated(plans.typical(self.large))

    @cached_property
    def rivals(self) -> dict[str, Peer | str]:
        """Each chosen peer with the main library's pages, or why it cannot be had."""
        found: dict[str, Peer | str] = {}
        for name in self.peers:
            try:
                found[name] = peer = PEERS[name](self.folder(name))
            except Failed as failure:
                found[name] = f"skipped: {failure}"
            else:
                peer.update(self.main.library)
        return found
