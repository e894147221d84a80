"""What Lemmary sets and overrides in Material, so that `plugins: [lemmary]` is all the set-up."""

import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError

from lemmary.site.addresses import ASSETS
from lemmary.site.environment import CompiledTemplates
from lemmary.site.kit import Kit
from mkdocs_lemmary.frames import BASE

OVERRIDES = str(Path(__file__).parent / "theme")
FEATURES = ("navigation.indexes", "navigation.prune", "content.action.edit", "toc.follow")
PALETTE = [
    {
        "media": f"(prefers-color-scheme: {light})",
        "scheme": scheme,
        "primary": "custom",
        "accent": "custom",
        "toggle": {"icon": f"material/{icon}", "name": f"Switch to {other} mode"},
    }
    for light, scheme, icon, other in (
        ("light", "default", "brightness-2", "dark"),
        ("dark", "slate", "brightness-5", "light"),
    )
]


def configure(config: MkDocsConfig) -> None:
    theme = config.theme
    if "features" not in theme:
        raise PluginError("Lemmary needs the Material theme. Set `theme: {name: material}`.")
    if OVERRIDES in theme.dirs:
        return
    theme.dirs.insert(1 if theme.custom_dir else 0, OVERRIDES)
    features = list(theme["features"] or ())
    clashing = {"navigation.expand": "navigation.prune", "toc.integrate": "navigation.indexes"}
    unwanted = {clashing.get(feature) for feature in features}.union(features)
    theme["features"] = features + [feature for feature in FEATURES if feature not in unwanted]
    if theme["font"] == {"text": "Roboto", "code": "Roboto Mono"}:
        theme["font"] = False  # These defaults come from another host.
    if not theme.get("palette"):
        theme["palette"] = PALETTE
    config.extra_css[:0] = [f"{ASSETS}/katex/katex.min.css", f"{ASSETS}/lemmary.css"]
    if config.edit_uri == "edit/master/docs/" and config.config_file_path:
        # That is MkDocs' guess, made without looking at docs_dir.
        folder = Path(os.path.relpath(config.docs_dir, os.path.dirname(config.config_file_path)))
        if folder.name != "docs":
            config.edit_uri = f"edit/main/{folder.as_posix()}/"


def extend(env: jinja2.Environment, config: MkDocsConfig, kit: Kit) -> None:
    """Let our partials include the ones that they override, and frames have a URL of any depth."""
    beneath = jinja2.FileSystemLoader(config.theme.dirs[config.theme.dirs.index(OVERRIDES) + 1 :])
    assert env.loader
    env.loader = jinja2.ChoiceLoader([env.loader, jinja2.PrefixLoader({"material": beneath})])
    env.bytecode_cache = CompiledTemplates("theme")
    env.optimized = False  # Folding constants slows compiling, and few pages are rendered.
    env.globals["with_search"] = _with_search
    env.globals.update(lemmary=kit, lemmary_assets=ASSETS)
    for name in ("url", "script_tag"):
        env.filters[name] = _from_root_in_frames(env.filters[name])


def _with_search(config: MkDocsConfig) -> dict[str, Any]:
    """The settings as the header must see them: it shows a search box only for its own plugin."""
    return {**config, "plugins": {"material/search": SimpleNamespace(config={"enabled": True})}}


def _from_root_in_frames(original: Callable[[Any, Any], str]) -> Callable[[Any, Any], str]:
    rooted = cache(partial(original, {"page": None, "base_url": BASE}))

    @jinja2.pass_context
    def adapted(context: Any, value: Any) -> str:
        if context["base_url"] != BASE:
            return original(context, value)
        return rooted(value) if isinstance(value, str) else rooted.__wrapped__(value)

    return adapted
