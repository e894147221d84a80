"""The Python installation as a check sees it: what it may read, and a digest of just that.

An editable install points at a working folder, which may be a checkout with a history, secrets
and the library itself in it. Only the modules in such a folder belong to the installation.
"""

import ast
import hashlib
import os
import platform
import site
import sys
import sysconfig
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.machinery import all_suffixes
from pathlib import Path

from lemmary.cache import PACKAGE, digest
from lemmary.checks.confinement import Access, protections

_OURS_FOR_CHECKS = ("__init__.py", "checks", "model")
_OUR_PLUGINS = ("mkdocs_lemmary", "pytest_lemmary")
_MARKS_OF_A_CHECKOUT = (".git", "pyproject.toml", "setup.py", "setup.cfg")


@dataclass
class Installation:
    sites: list[Path]
    modules: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each editable folder on the import path, the file or folder behind each module."""
    _files: list[Path] = field(default_factory=list)
    _readable: list[Path] = field(default_factory=list)
    _listable: list[Path] = field(default_factory=list)

    def access(self) -> Access:
        python = [sysconfig.get_path("stdlib"), os.path.join(sys.base_prefix, sys.platlibdir)]
        readable = map(str, (*python, *self.sites, *self._readable))
        return Access(tuple(readable), tuple(map(str, self._listable)))

    def digest(self) -> str:
        """The same on two machines that have installed the same things."""
        python = (sys.implementation.name, sys.version, sys.platform, platform.machine())
        editable = [(path.parts[-2:], _content(path)) for path in self._files]
        return digest(python, [_packages(folder) for folder in self.sites], editable)

    def add_folder(self, root: Path) -> None:
        """A folder that a `.pth` file puts on the import path."""
        entries = _entries(root)
        is_checkout = any(entry.name in _MARKS_OF_A_CHECKOUT for entry in entries)
        found = self.modules[str(root)] = {}
        for entry in entries:
            path, name = Path(entry), entry.name.partition(".")[0]
            if entry.is_dir():
                # Any folder can be a namespace package, but in a checkout few are meant to be.
                is_module = entry.name == name and (
                    _is_package(path) or (not is_checkout and any(path.rglob("*.py")))
                )
            else:
                is_module = entry.name[len(name) :] in all_suffixes()
            if is_module and name.isidentifier() and not _is_private(entry):
                if name not in found or (entry.is_file() and not _is_package(root / name)):
                    found[name] = entry.path
                self.add_module(path)

    def add_module(self, path: Path) -> None:
        if path == PACKAGE:
            self._listable.append(path)
            parts = [path / name for name in _OURS_FOR_CHECKS]
            self._readable.append(path / "__pycache__")
        else:
            parts = [] if path.name in _OUR_PLUGINS else [path]
        for part in parts:
            self._readable += self._open_parts(part)

    def _open_parts(self, path: Path) -> list[Path]:
        """The fewest paths that cover `path` and none of the private things in it."""
        if path.name == "__pycache__":
            # Python trusts bytecode by its source's size and date, and the digest goes by content.
            return [path] if path.is_relative_to(PACKAGE) else []
        if not path.is_dir():
            self._files.append(path)
            return [path]
        entries = _entries(path)
        public = [Path(entry) for entry in entries if not _is_private(entry)]
        parts = [part for child in public for part in self._open_parts(child)]
        if len(public) == len(entries) and parts == public and not _in_link_tree(str(path)):
            return [path]
        self._listable.append(path)
        return parts


def machine_digest() -> str:
    """The part of a result's key that is not the item's. A confined run vouches for more."""
    active = protections()
    return digest(installation().digest(), bool(active.landlock), active.seccomp)


def installation() -> Installation:
    user = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    sites = [Path(folder) for folder in (*user, *site.getsitepackages()) if os.path.isdir(folder)]
    # On Windows the prefix itself is listed, and it may be a checkout.
    found = Installation([folder for folder in sites if folder != Path(sys.prefix)])
    folders = [] if PACKAGE.parent in sites else [PACKAGE.parent]
    for folder in found.sites:
        for entry in _entries(folder):
            if entry.name.endswith(".pth"):
                folders += _folders_named(Path(entry))
            elif entry.name.startswith("_") and "editable" in entry.name and ".py" in entry.name:
                for module in _modules_named(Path(entry)):
                    found.add_module(module)
    for folder in dict.fromkeys(folders):
        if folder.name in ("site-packages", "dist-packages"):
            found.sites.append(folder)
        else:
            found.add_folder(folder)
    return found


def _folders_named(pth: Path) -> list[Path]:
    lines = os.fsdecode(pth.read_bytes()).splitlines()
    named = [line.rstrip() for line in lines if line.strip() and not line.startswith("#")]
    paths = [os.path.abspath(pth.parent / line) for line in named]
    return [Path(path) for path in paths if os.path.isdir(path)]


def _modules_named(hook: Path) -> list[Path]:
    """The modules that an import hook of setuptools or of `editables` redirects to."""
    found = []
    for node in ast.walk(ast.parse(hook.read_bytes())):
        if isinstance(node, ast.Constant) and isinstance(text := node.value, str):
            path = Path(text.removesuffix("__init__.py"))
            if path.is_absolute() and path.name:
                found += [p for p in (path, path.with_suffix(".py")) if os.path.exists(p)][:1]
    return list(dict.fromkeys(found))


def _packages(folder: Path) -> list[object]:
    """Versions are in the names. What came from a URL or a folder can change under one version."""
    found: list[object] = []
    for entry in _entries(folder):
        if entry.name != "__pycache__":
            found.append(entry.name)
        if entry.name.endswith(".dist-info") and os.path.exists(f"{entry.path}/direct_url.json"):
            with suppress(OSError):
                record = Path(entry, "RECORD").read_text("utf-8").splitlines()
                local = ("..", "_editable", "__editable", entry.name)
                found.append(sorted(r for r in record if "=" in r and not r.startswith(local)))
    return found


def _is_private(entry: os.DirEntry[str]) -> bool:
    """Hidden files, links that may lead anywhere, environments and libraries."""
    if entry.name.startswith(".") or (entry.is_symlink() and not _in_link_tree(entry.path)):
        return True
    if not entry.is_dir():
        return not entry.is_file()
    path = Path(entry)
    if entry.name == "items" and any(path.rglob("*.md")):
        return True
    is_library = os.path.isdir(path / "items") and not _is_package(path)
    return is_library or os.path.exists(path / "pyvenv.cfg")


def _in_link_tree(path: str) -> bool:
    """A strict editable install of setuptools is a tree of links to the project's modules."""
    return f"{os.sep}__editable__." in path


def _is_package(folder: Path) -> bool:
    return os.path.isfile(folder / "__init__.py")


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        return sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        return []


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return b""
