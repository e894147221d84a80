"""What tests share: small libraries on disk, and programs that may be absent."""

import os
import shutil
import textwrap

import pytest


def write(root, files):
    """Write `{path: text or bytes}` under `root`, dedented, and return `root`."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(content)
    return root


def item(
    statement="It holds.", proof="1.1 Clear. [given] ∎", kind="lemma", title="A result", **front
):
    """The Markdown of an item. Each further keyword is a line of front matter, as YAML text."""
    keys = "".join(f"{key}: {value}\n" for key, value in front.items())
    text = f"---\nkind: {kind}\ntitle: {title}\n{keys}---\n\n## Statement\n\n{statement}\n"
    return text + (f"\n## Proof\n\n{proof}\n" if proof else "")


def program(name):
    """The path of a program. Its absence skips the test, or fails it in CI."""
    if path := shutil.which(name):
        return path
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed")
