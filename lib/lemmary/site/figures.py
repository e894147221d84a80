"""TikZ blocks as SVG, drawn by TeX and dvisvgm under the confinement of a check."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path

from jinja2 import Environment
from msgspec import Struct

from lemmary import cache
from lemmary.model.diagnostic import Diagnostic
from lemmary.model.library import Library
from lemmary.parallel import cores, meanwhile
from lemmary.site import markdown
from lemmary.site.media import svg_address

INSTALL = "texlive-pictures, texlive-latex-extra and dvisvgm (Debian's names)"
LARGEST_SVG = 5_000_000
# A figure that could change how the next one comes out is drawn in a run of its own.
UNSOCIABLE = re.compile(
    r"\\(?:global|[gx]def|catcode|csname|new(?!command)|set(?:counter|box|to)|addto|(?:ref)?step"
    r"|use(?:tikz|pgf)|pgf(?:declare|aliasid)|special|input|include|open|write|ship|end\{doc"
    r"|makeatletter|expandafter|aftergroup|[Aa]t[BE]|jobname|thepage)|rand|rnd|remember|\^\^"
)


class Figure(Struct, frozen=True):
    language: str
    source: str


class Figures:
    def __init__(self, library: Library, env: Environment) -> None:
        self.library, self.env = library, env
        self.places: dict[Figure, tuple[str, int]] = {}
        """The file and line where each figure first stands."""
        self.drawn: dict[Figure, bytes] = {}
        self._outcome: Callable[[], tuple[list[Diagnostic], dict[Figure, bytes]]] = lambda: ([], {})
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        files = [(item.file, item.texts()) for item in library.items.values() if not item.is_plain]
        files += [(f, t) for f, t in library.other_texts().items() if f not in library.pages]
        for file, texts in files:
            for text in texts:
                if "tikz" in text.markdown:
                    line = text.line + text.markdown.partition("tikz")[0].count("\n")
                    for found in markdown.figures(markdown.to_html([text.markdown])):
                        self.places.setdefault(Figure(*found), (file, line))

    def key(self) -> str:
        """A hash of all that has been drawn."""
        return cache.digest([(figure, self.drawn.get(figure)) for figure in self.places])

    def address(self, language: str, source: str) -> str | None:
        svg = self.drawn.get(Figure(language, source))
        return svg_address(svg) if svg else None

    def start(self) -> None:
        """Let TeX draw what the cache lacks while the rest of the build goes on."""
        for figure in self.places:
            if svg := cache.load(self._name(figure), bytes):
                self.drawn[figure] = svg
        if not (missing := [figure for figure in self.places if figure not in self.drawn]):
            return
        if all(map(shutil.which, ("latex", "dvisvgm", "kpsewhich"))):
            # This process owns the folder, since an interrupted fork cleans nothing up.
            self._scratch = tempfile.TemporaryDirectory(prefix="lemmary-figures-")
            self._outcome = meanwhile(lambda: (self._draw_all(missing), self.drawn))
        else:
            message = f"TikZ blocks are shown as source. To draw them, install {INSTALL}."
            self._outcome = lambda: ([self._finding(missing[0], message)], {})

    def finish(self) -> list[Diagnostic]:
        """A figure that could not be drawn shows its source, and has a finding here."""
        found, drawn = self._outcome()
        self.drawn |= drawn
        if self._scratch:
            self._scratch.cleanup()
        return found

    def _draw_all(self, missing: list[Figure]) -> list[Diagnostic]:
        # Starting TeX and TikZ takes ten times as long as a figure does, so figures share runs.
        alone = [[figure] for figure in missing if UNSOCIABLE.search(figure.source)]
        shared = [figure for figure in missing if not UNSOCIABLE.search(figure.source)]
        runs = max(min(cores() // 2, len(shared) // 8), len(shared) // 100 + 1)
        batches = [batch for start in range(runs) if (batch := shared[start::runs])] + alone
        with ThreadPoolExecutor(cores()) as pool:
            return [finding for found in pool.map(self._draw, batches) for finding in found]

    def _draw(self, batch: list[Figure]) -> list[Diagnostic]:
        assert self._scratch
        with tempfile.TemporaryDirectory(dir=self._scratch.name) as folder:
            problem = self._run(batch, Path(folder))
            pages = sorted(Path(folder).glob("page-*.svg"))
            sound = [p for p in pages if not p.is_symlink() and p.stat().st_size <= LARGEST_SVG]
            if not problem and len(sound) == len(pages) == len(batch):
                for figure, page in zip(batch, pages, strict=True):
                    self.drawn[figure] = svg = _canonical(page.read_text("utf-8", "replace"))
                    cache.store(self._name(figure), svg)
                return []
        if len(batch) > 1:
            half = len(batch) // 2
            return self._draw(batch[:half]) + self._draw(batch[half:])
        reason = problem or f"It must come out as one picture of at most {LARGEST_SVG:,} bytes."
        return [self._finding(batch[0], f"The figure is shown as source. {reason}")]

    def _run(self, batch: list[Figure], folder: Path) -> str:
        from lemmary.checks.commands import run_confined

        (folder / "figures.tex").write_text(self._document(batch), "utf-8")
        for name, *options in (
            ("latex", "-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode", "figures"),
            ("dvisvgm", "-n", "-p1-", "-b2pt", "-Z1.3", "-d3", "-Cnone", "-opage-%4p", "figures"),
        ):
            outcome = run_confined(
                [str(shutil.which(name)), *options],
                folder,
                readable=self._installation,
                environment={"openin_any": "p", "openout_any": "p", "SOURCE_DATE_EPOCH": "0"},
                seconds=self.library.settings.limits.figure_seconds,
            )
            if outcome.problem:
                said = re.findall(r"^(?:! |l\.\d+ |ERROR).*", outcome.output, re.M)
                hint = f" Install {INSTALL}." if "not found" in "".join(said) else ""
                return f"{name} {outcome.problem}: {' '.join(said[:2])}{hint}"
        return ""

    @cached_property
    def _installation(self) -> list[str]:
        """TeX's own trees. With no HOME, none of the user's is among them."""
        question = ["kpsewhich", "-expand-braces", "$TEXMF:$TEXMFCNF:$TEXMFROOT"]
        env = {"PATH": os.environ["PATH"], "HOME": os.devnull}
        answer = subprocess.run(question, env=env, capture_output=True, text=True, check=False)
        trees = [tree.removeprefix("!!") for tree in answer.stdout.strip().split(":")]
        return [tree for tree in trees if tree.count("/") > 1 and os.path.isdir(tree)]

    def _document(self, batch: list[Figure]) -> str:
        template = self.env.get_template("lemmary/figures.tex")
        return template.render(figures=batch, macros=self.library.macros)

    def _name(self, figure: Figure) -> str:
        return f"figures/{cache.digest(self._document([figure]))}"

    def _finding(self, figure: Figure, message: str) -> Diagnostic:
        file, line = self.places[figure]
        return Diagnostic(file, line, "undrawn-figure", message)


def _canonical(svg: str) -> bytes:
    """dvisvgm names a page and its glyphs by their places in the run. These names do not."""
    names: dict[str, str] = {}
    for name in re.findall(r"href='#([^']+)'|url\(#([^)]+)\)", svg.partition("</defs>")[2]):
        names.setdefault("".join(name), f"n{len(names)}")
    svg = re.sub(
        r"(?<=id=')[^']+|(?<=href='#)[^']+|(?<=url\(#)[^)]+", lambda m: names.get(m[0], m[0]), svg
    )
    svg = re.sub(r" id='page\d+'|<!--.*?-->\n", "", svg)
    glyphs = re.compile(r"(?:<(?:path|use) id='[^\n]*/>\n)+")
    return glyphs.sub(lambda run: "".join(sorted(run[0].splitlines(True))), svg).encode()
