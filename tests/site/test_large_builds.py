"""The ways of building that only a large library calls for give the same site."""

import gzip
import re
import subprocess
import sys

from lemmary import shelf
from lemmary.site import search
from sites import CONFIG, build, files_of, library
from support import item

COUNT = 240
FILES = {
    f"items/i{n}.md": item(f"So $x_{{{n}}}=1$, as in [[i0]].", deps=f"[i{n // 2}]" if n else "[]")
    for n in range(COUNT)
} | {"library/all.md": f"---\ntitle: All\nitems: {[f'i{n}' for n in range(COUNT)]}\n---\n"}


def test_forks_build_what_one_process_does(tmp_path, monkeypatch):
    root = library(tmp_path / "library", FILES, CONFIG)
    monkeypatch.setenv("LEMMARY_CACHE_DIR", str(tmp_path / "theirs"))
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-qd", "forked"], cwd=root, check=True)
    monkeypatch.setenv("LEMMARY_CACHE_DIR", str(tmp_path / "ours"))
    monkeypatch.setattr(shelf, "_in_memory", {})
    monkeypatch.setattr("lemmary.parallel.can_fork", lambda: False)
    assert files_of(root / "forked") == files_of(build(root))


def test_search_shards_that_take_turns_hold_each_item_once(tmp_path, monkeypatch):
    monkeypatch.setattr(search, "LARGEST_SHARD", 50)
    folder = build(library(tmp_path, FILES)) / search.SEARCH
    assert (folder / "count.json").read_text() == "6"
    fragments = [gzip.decompress(path.read_bytes()) for path in folder.glob("*/fragment/*")]
    found = re.findall(rb'"href":"items/i(\d+)/"', b"".join(fragments))
    assert sorted(map(int, found)) == list(range(COUNT))
