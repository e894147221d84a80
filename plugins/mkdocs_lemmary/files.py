"""What MkDocs is told of the library's files: which to leave to Lemmary, and which to keep back."""

import os
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from lemmary.reading.layout import BIBLIOGRAPHY, MACROS, SETTINGS
from lemmary.site.routes import Route
from lemmary.site.writing import Site

PRIVATE_FOLDERS = ("items/", "library/", "reviews/")
PRIVATE_FILES = (SETTINGS, MACROS, BIBLIOGRAPHY)
THEME_SEARCH = ("assets/javascripts/lunr/", "assets/javascripts/workers/search")


class Stamped(File):
    """A page that Lemmary writes. Links and the navigation can name it, but MkDocs skips it."""

    def __init__(self, route: Route, site: Site, config: MkDocsConfig) -> None:
        addresses = site.kit.addresses
        super().__init__(
            route.source,
            config.docs_dir,
            config.site_dir,
            config.use_directory_urls,
            dest_uri=addresses.file(route.path),
            inclusion=InclusionLevel.INCLUDED,
        )
        self.route = route
        self.url = addresses.url(route.path) or "./"
        if route.path.endswith("/"):
            self.name = "index"

    def is_documentation_page(self) -> bool:
        return False

    def copy_file(self, dirty: bool = False) -> None:
        """Lemmary writes it after the build."""


def arrange(files: Files, site: Site, config: MkDocsConfig) -> dict[str, Stamped]:
    """Returns the stamped pages by their paths."""
    stamped = {route.path: Stamped(route, site, config) for route in site.routes}
    sources = {file.src_uri for file in stamped.values()}
    root = Path(config.docs_dir).resolve()
    for file in list(files):
        if file.src_dir != config.docs_dir or file.generated_by:
            unused = (
                file.src_uri.startswith(THEME_SEARCH) and "material/search" not in config.plugins
            )
            if unused or file.src_uri.endswith((".min.js.map", ".min.css.map")):
                file.inclusion = InclusionLevel.EXCLUDED
        elif file.src_uri in sources:
            files.remove(file)
        elif _is_private(file.src_uri, root):
            file.inclusion = InclusionLevel.EXCLUDED
    for file in stamped.values():
        if files.get_file_from_path(file.src_uri) is None:
            files.append(file)
    return stamped


def _is_private(name: str, root: Path) -> bool:
    if name.startswith(PRIVATE_FOLDERS) or name in PRIVATE_FILES or name.endswith((".py", ".pyc")):
        return True
    real = Path(os.path.realpath(root / name))
    hidden = real != root / name and any(part[0] == "." for part in real.parts[len(root.parts) :])
    return hidden or not real.is_relative_to(root)


def supplied(files: Files) -> Callable[[str], bool]:
    """Whether the author or the theme has a file of its own at a place in the site."""
    own = {
        f.dest_uri
        for f in files
        if not isinstance(f, Stamped) and f.inclusion is not InclusionLevel.EXCLUDED
    }
    return own.__contains__


def edit_url(config: MkDocsConfig, name: str) -> str | None:
    if not (config.edit_uri or config.edit_uri_template):
        return None
    file = File(name, config.docs_dir, config.site_dir, config.use_directory_urls)
    return Page(None, file, config).edit_url


def sitemap(site: Site) -> list[SimpleNamespace]:
    """As much of a file and its page as the sitemap's template reads."""
    canonical = site.kit.addresses.canonical
    return [
        SimpleNamespace(page=SimpleNamespace(canonical_url=canonical(route.path)))
        for route in site.routes
    ]
