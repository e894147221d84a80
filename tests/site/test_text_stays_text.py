"""Nothing that an author or a check writes can run, leave its place, or publish a file."""

import re

import pytest

from sites import CONFIG, build, dead_links, files_of, library, page, words
from support import item, write

SCRIPT = "</title></code><script>alert(1)</script><img src=x onerror=alert(1)>"
HOSTILE = f"""---
kind: lemma
title: '{SCRIPT} " onmouseover="alert(1) ${SCRIPT}$ {{{{ 7*7 }}}}'
short: 'a"b {SCRIPT}'
aliases: ['../../outside', '{SCRIPT}']
provenance: {{model: '{SCRIPT}'}}
proof_strategy: '{SCRIPT}'
given: '{SCRIPT}'
facts: {{F1: '{SCRIPT}'}}
verification: {{judge: {{model: '{SCRIPT}', verdict: pass, date: '"{SCRIPT}'}}}}
sources:
  references:
    - {{title: '{SCRIPT}', url: 'javascript:alert(1)', note: '{SCRIPT}'}}
    - {{url: 'https://example.org/"{SCRIPT}'}}
    - {{cite: work}}
---

## Statement {SCRIPT}

<div onclick="alert(1)">

[a](javascript:alert(1)) [b]( JaVaScRiPt&#58;alert(1)) <javascript:alert(1)> [c][d]
![$x" onerror="alert(1)$](plot.png "$a$ [[lem-b]]") ![far](https://example.org/far.png)
[[lem-b|{SCRIPT}]] $\\text{{{SCRIPT}}}$ ![vector](plot.svg) note[^"x]

[d]: data:text/html,x
[^"x]: {{% raw %}} lemmary-site-root lemmary-home-topic \x01\x02\x03\x05\x04content\x04

```"><script>alert(1)</script>
{SCRIPT}
```

## Proof

1.1 {SCRIPT} [F1, algebra: <script>alert(1)</script>] ∎
"""
CHECK = f"""
from lemmary import check, table


@check
def loud():
    print({SCRIPT!r}, "\\x01\\x05\\x04content\\x04")
    table({SCRIPT!r}, [{SCRIPT!r}], [[{SCRIPT!r}]])
    assert len("a") == 1


@check
def wrong():
    assert len("a") == 2, {SCRIPT!r}
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = write(tmp_path_factory.mktemp("hostile"), {"secret/key.png": "SECRET"})
    files = {
        "items/lem-a.md": HOSTILE,
        "items/lem-a.py": CHECK,
        "items/lem-b.md": item("![x](../../secret/key.png) ![y](link.png)", deps="lem-a"),
        "items/plot.png": "PICTURE",
        "items/plot.svg": "<svg><script>alert(1)</script></svg>",
        "items/unused.png": "SECRET",
        "items/notes.txt": "SECRET",
        "items/lem-a/data.csv": "SECRET",
        "items/__pycache__/lem-a.pyc": "SECRET",
        "reviews/notes.txt": "SECRET",
        "helper.py": "# SECRET",
        "lemmary.yml": "# SECRET",
        "macros.tex": "% SECRET",
        "references.bib": f"@book{{work, title={{{SCRIPT}}}, url={{javascript:alert(1)}}}}",
        "library/c/_category.md": f"---\ntitle: '{SCRIPT}'\n---\n{SCRIPT}",
        "library/c/t.md": f"---\ntitle: '{SCRIPT}'\nitems: [lem-a, lem-b]\n---\n{SCRIPT}",
    }
    library(root, files, CONFIG.replace("[lemmary]", "[lemmary: {fail_on_error: false}]"))
    for link in ("items/link.png", "link.png", "page.md"):
        (root / "content" / link).symlink_to(root / "secret/key.png")
    (root / "content/folder").symlink_to(root / "secret")
    return build(root)


def test_no_page_gains_a_script_a_handler_or_a_scripted_link(site):
    for path in site.rglob("*.html"):
        html = path.read_text()
        assert "<script>alert" not in html, path
        for tag in re.findall(r"<[a-z][^<>]*>", html):
            assert not re.search(r"\son\w+=", re.sub(r'"[^"]*"', '""', tag)), (path, tag)
            assert not re.search(r'(?i)href="\s*(javascript|data:t)|src="http', tag), (path, tag)


def test_the_text_is_still_shown(site):
    text = words(page(site, "items/lem-a"))
    assert text.count(SCRIPT) > 12
    for literal in ("{{ 7*7 }}", "{% raw %} lemmary-site-root lemmary-home-topic"):
        assert literal in text


def test_only_images_that_a_page_shows_are_published(site):
    files = files_of(site)
    assert files["items/plot.png"] == b"PICTURE"
    assert "items/plot.svg" not in files
    assert 'src="data:image/svg+xml' in page(site, "items/lem-a")
    assert [name for name, data in files.items() if b"SECRET" in data] == []
    assert not list(site.parent.rglob("outside*"))


def test_no_link_is_dead(site):
    assert dead_links(site) == []
