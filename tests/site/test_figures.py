import shutil

import pytest

from lemmary.reading.library import read_library
from lemmary.site.environment import environment
from lemmary.site.figures import Figure, Figures
from sites import build, library, page
from support import item, program, write

ARROW = r"A \arrow[r] & \R"
DOT = r"\begin{tikzpicture}\node[draw] {$x^2$ here};\end{tikzpicture}"


def drawn(root, *blocks, settings=""):
    statement = "\n\n".join(f"```{language}\n{source}\n```" for language, source in blocks)
    files = {"items/a.md": item(statement), "macros.tex": r"\def\R{\mathbb R}"}
    figures = Figures(
        read_library(write(root, files | {"lemmary.yml": settings}))[0], environment()
    )
    figures.start()
    return figures, figures.finish()


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LEMMARY_CACHE_DIR", str(tmp_path / "cache"))


def test_a_figure_is_drawn_once_and_shown_as_an_image(tmp_path, monkeypatch):
    program("latex"), program("dvisvgm")
    root = library(tmp_path, {"items/a.md": item(f"```tikz\n{DOT}\n```")})
    first = page(build(root), "items/a")
    assert '<figure class="lm-tikz"><img src="data:image/svg+xml' in first
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert page(build(root), "items/a") == first


def test_a_figure_is_the_same_alone_and_beside_others_even_broken_ones(tmp_path, monkeypatch):
    program("latex"), program("dvisvgm")
    together, findings = drawn(tmp_path / "a", ("tikz", r"\nope"), ("tikzcd", ARROW), ("tikz", DOT))
    assert [(f.code, f.line) for f in findings] == [("undrawn-figure", 8)]
    assert "Undefined control sequence" in findings[0].message
    monkeypatch.setenv("LEMMARY_CACHE_DIR", str(tmp_path / "other"))
    alone, _ = drawn(tmp_path / "b", ("tikz", DOT))
    dot = Figure("tikz", DOT + "\n")
    assert len(together.drawn) == 2
    assert together.drawn[dot] == alone.drawn[dot]


def test_tex_reads_no_file_runs_no_command_and_is_stopped_in_time(tmp_path):
    program("latex"), program("dvisvgm")
    secret = write(tmp_path, {"secret.tex": "SECRET"}) / "secret.tex"
    figures, findings = drawn(
        tmp_path / "library",
        ("tikz", rf"\node {{\input{{{secret}}}}};"),
        ("tikz", rf"\immediate\write18{{touch {tmp_path}/ran}}\node {{a}};"),
        ("tikz", r"\gdef\again{\again}\again"),
        settings="limits: {figure_seconds: 4}",
    )
    assert [figure.source[:10] for figure in figures.drawn] == [r"\immediate"]
    assert len(findings) == 2
    assert not (tmp_path / "ran").exists()


def test_without_tex_the_source_is_shown_with_one_warning(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    files = {"items/a.md": item(f"```tikz\n{DOT}\n```\n\n```tikzcd\n{ARROW}\n```")}
    assert r"<code>\begin{tikzpicture}" in page(build(library(tmp_path, files)), "items/a")
    assert caplog.text.count("install texlive-pictures") == 1
