"""A library as it stood in git. Nothing in the repository is run or changed."""

import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from lemmary import cache
from lemmary.model.diagnostic import Refusal


class Revision:
    def __init__(self, root: Path, name: str) -> None:
        self._folder = root
        if (top := self._ask("rev-parse", "--show-toplevel")) is None:
            raise Refusal("git", f"{root} is not in a git repository that you own.")
        self._folder = Path(top)
        self._prefix = root.resolve().relative_to(self._folder.resolve()).as_posix()
        tip = self._ask("rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
        if tip is None:
            raise Refusal("git", f"git knows no revision `{name}`. In a shallow clone, fetch it.")
        self.commit = self._ask("merge-base", tip, "HEAD") or tip

    @contextmanager
    def unpacked(self) -> Iterator[Callable[[], Path]]:
        """Yields a function that waits for a copy of the library, empty if there was none."""
        with TemporaryDirectory(prefix="lemmary-") as scratch, ExitStack() as running:
            copy = Path(scratch).resolve() / "library"
            copy.mkdir()
            # An index of our own, since `git archive` would leave out what attributes tell it to.
            index = {"GIT_INDEX_FILE": f"{scratch}/index"}
            path = "" if self._prefix == "." else self._prefix
            if tree := self._ask("rev-parse", "--verify", f"{self.commit}:{path}"):
                self._git("read-tree", tree, **index)
                checkout = self._start(f"--work-tree={copy}", "checkout-index", "--all", **index)
                running.enter_context(checkout)

            def ready() -> Path:
                if tree:
                    _output(checkout)
                return copy

            try:
                yield ready
            finally:
                # Shelves are named after a library's folder, and this one never comes back.
                for shelf in Path(cache.cache_dir()).glob(f"*/{cache.digest(str(copy))}"):
                    shelf.unlink(missing_ok=True)

    def changed_files(self) -> tuple[list[str], list[str]]:
        """Those in the library, from its root, and the others, from the repository's."""
        listed = self._git("diff", "--name-only", "--no-renames", "-z", self.commit, "--")
        listed += self._git("ls-files", "--others", "--exclude-standard", "-z")
        files = sorted(set(listed.split("\0")) - {""})
        prefix = "" if self._prefix == "." else f"{self._prefix}/"
        inside = [file.removeprefix(prefix) for file in files if file.startswith(prefix)]
        return inside, [file for file in files if not file.startswith(prefix)]

    def _ask(self, *arguments: str) -> str | None:
        try:
            return self._git(*arguments).removesuffix("\n")
        except Refusal:
            return None

    def _git(self, *arguments: str, **environment: str) -> str:
        with self._start(*arguments, **environment) as git:
            return _output(git)

    def _start(self, *arguments: str, **environment: str) -> subprocess.Popen[str]:
        return subprocess.Popen(
            # A change can bring a folder that passes for a bare repository, with its own settings.
            ["git", "-c", "safe.bareRepository=explicit", "-c", "core.fsmonitor=false", *arguments],
            cwd=self._folder,
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )


def _output(git: subprocess.Popen[str]) -> str:
    output, complaint = git.communicate()
    if git.returncode:
        raise Refusal("git", f"git failed: {complaint.strip()}")
    return output
