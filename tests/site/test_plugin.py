import shutil
import socket
import subprocess
import sys
import time
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, build_opener

import pytest
from click.testing import CliRunner
from mkdocs.exceptions import Abort

from lemmary.cli import main
from sites import CONFIG, FILES, build, dead_links, files_of, in_order, library, page, words
from support import item, write

LENIENT = CONFIG.replace("[lemmary]", "[lemmary: {fail_on_error: false}]")
FAULTS = {
    "check": ("items/lem-square.py", ">= 0", ">= 1", "items/lem-square.py:7"),
    "link": ("items/lem-square.md", "[[thm-signs]]", "[[thm-sings]]", "items/lem-square.md:9"),
    "cycle": ("items/lem-square.md", "[[thm-signs]]", "[[ex-nine]]", "items/lem-square.md:9"),
    "page": ("items/ex-nine.md", "a^2=9", "a^2=8", "items/ex-nine.md:12"),
}


def edit(root, file, old, new):
    path = root / "content" / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("fault", FAULTS)
def test_an_error_fails_the_build_with_its_line_and_leaves_the_site(tmp_path, caplog, fault):
    *change, place = FAULTS[fault]
    before = files_of(build(library(tmp_path)))
    edit(tmp_path, *change)
    with pytest.raises(Abort):
        build(tmp_path)
    assert place in caplog.text
    assert files_of(tmp_path / "site") == before


def test_a_lenient_build_shows_the_failure_and_blocks_what_rests_on_it(tmp_path):
    library(tmp_path, config=LENIENT)
    edit(tmp_path, *FAULTS["check"][:3])
    site = build(tmp_path)
    assert in_order(words(page(site, "items/lem-square")), "failing", "check fail", "line 7")
    assert in_order(words(page(site, "items/ex-nine")), "blocked", "Blocked by A square")
    assert "exhaustive" not in words(page(site, "items/lem-square")).partition("Check")[0]
    assert in_order(words(page(site, "status")), "Failing", "A square is nonnegative", "blocks 2")


def test_an_empty_library_never_builds(tmp_path):
    with pytest.raises(Abort):
        build(library(tmp_path, {"index.md": "# Hello"}, LENIENT))


def test_nothing_is_written_into_the_library(tmp_path):
    before = files_of(library(tmp_path) / "content")
    build(tmp_path)
    assert files_of(tmp_path / "content") == before


def test_ordinary_pages_have_links_math_macros_and_panels(tmp_path):
    guide = r"""
        # On $\R^2$

        See [[lem-square]], [the file](../items/ex-nine.md) and $f^*g^*$ for \$5, not `$x$`.

        <!-- lemmary: totals -->
        """
    site = build(library(tmp_path, FILES | {"notes/guide.md": guide, "status.md": "# Mine"}))
    html = page(site, "notes/guide")
    assert "<title>On ℝ² - Test</title>" in html
    assert '<a class="lm-ref" href="../../items/lem-square/">A square is nonnegative</a>' in html
    assert '<a href="../../items/ex-nine/">the file</a>' in html
    assert "<tex-i>f^*g^*</tex-i> for $5, not <code>$x$</code>" in html
    assert "6 items in 2 topics" in html
    assert r"On <tex-i>\mathbb{R}^2</tex-i>" in html.partition("<article")[0]
    assert words(page(site, "status")) == "Mine"
    assert dead_links(site) == []


def test_a_given_navigation_is_kept(tmp_path):
    nav = "nav:\n- Start: items/def-field.md\n- Part:\n  - library/algebra/squares.md\n"
    site = build(library(tmp_path, config=CONFIG + nav))
    for path in ("items/def-field", "items/ex-nine", "items/thm-signs"):
        menu = page(site, path).partition("md-nav--primary")[2].partition("<article")[0]
        assert in_order(menu, "Start", "Part")
        assert "Algebra" not in menu
    assert dead_links(site) == []


def test_without_directory_urls(tmp_path):
    site = build(library(tmp_path, config=CONFIG + "use_directory_urls: false\n"))
    assert 'href="./lem-square.html"' in (site / "items/ex-nine.html").read_text()
    assert dead_links(site) == []


def test_any_template_can_be_overridden_and_sees_unknown_keys(tmp_path):
    config = CONFIG.replace("theme: material", "theme: {name: material, custom_dir: mine}")
    overrides = {
        "mine/lemmary/item.html": '{% include "original/lemmary/item.html" %}'
        '<p>Level {{ item.meta.get("difficulty") }}</p>',
        "mine/main.html": '{% extends "base.html" %}{% block announce %}News{% endblock %}',
    }
    files = FILES | {"items/lem-hard.md": item(difficulty="high")}
    html = page(build(write(library(tmp_path, files, config), overrides)), "items/lem-hard")
    assert in_order(html, "News", "A result", "<p>Level high</p>")


def test_reviews_are_shown_as_they_stand(tmp_path):
    recorded = item(verification="{audited: 2026-01-01, judge: {model: m, verdict: pass}}")
    topic = "---\ntitle: T\nitems: [lem-a]\n---\n"
    site = build(library(tmp_path, {"items/lem-a.md": recorded, "library/t.md": topic}))
    assert "audited · recorded, not tied to this text" in words(page(site, "items/lem-a"))
    assert "1 result · 1 unchecked · 0 also" in words(page(site, "library/t"))
    adopt = ["review", "adopt", "--by", "Maintainer", "--library", str(tmp_path / "content")]
    assert CliRunner().invoke(main, adopt).exit_code == 0
    text = words(page(build(tmp_path), "library/t"))
    assert "✓ 1 result · all verified · 1 also independently AI-judged" in text
    assert "judge pass (m) · adopted by Maintainer" in text
    edit(tmp_path, "items/lem-a.md", "It holds.", "It fails.")
    text = words(page(build(tmp_path), "library/t"))
    assert in_order(text, "1 unchecked · 0 also", "· stale")
    assert in_order(words(page(site, "status")), "Stale reviews", "A result")


def test_under_properdocs(tmp_path):
    command = [sys.executable, "-m", "properdocs", "build", "--strict", "-f", "mkdocs.yml"]
    subprocess.run(command, cwd=library(tmp_path), check=True, capture_output=True)
    assert "A square is nonnegative" in words(page(tmp_path / "site", "items/lem-square"))
    assert dead_links(tmp_path / "site") == []


def test_the_preview_keeps_serving_and_shows_a_failure(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"

    def wait_for(path, phrase):
        text = ""
        for _ in range(600):
            try:
                text = (
                    build_opener(ProxyHandler({})).open(f"http://{address}/{path}").read().decode()
                )
            except HTTPError as error:
                text = str(error)
            except URLError:
                pass
            if phrase in text:
                return
            time.sleep(0.1)
        pytest.fail(f"{phrase!r} never appeared in {text[:200]}")

    command = [sys.executable, "-m", "mkdocs", "serve", "-q", "-a", address]
    server = subprocess.Popen(command, cwd=library(tmp_path))
    try:
        wait_for("items/ex-nine/", "lm-status computed")
        edit(tmp_path, "items/ex-nine.md", "a^2=9", "a^2=8")
        wait_for("items/ex-nine/", "line 12")
        wait_for("library/algebra/squares/", "1 failing")
        wait_for("assets/lemmary/search/1/pagefind-entry.json", "page_count")
        shutil.move(tmp_path / "content/items/fs-positive.md", tmp_path / "content/items/fs-b.md")
        wait_for("items/fs-b", "This statement is false")
        wait_for("items/fs-positive/", "404")
    finally:
        server.terminate()
        server.wait()
