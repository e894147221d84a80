"""The MkDocs events, in the order in which they come."""

import atexit
import logging
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import escape
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from lemmary import reporting
from lemmary.assessment import Assessment, assess
from lemmary.checks import confinement
from lemmary.checks.jobs import CannotCheck
from lemmary.checks.results import check_items
from lemmary.model.library import Library
from lemmary.parallel import without_collection
from lemmary.precheck.rules import graded
from lemmary.progress import progress
from lemmary.shelf import abandon
from lemmary.site.addresses import Addresses
from lemmary.site.environment import environment
from lemmary.site.figures import Figures
from lemmary.site.kit import Kit
from lemmary.site.markers import rooted
from lemmary.site.ordinary import OrdinaryPage
from lemmary.site.writing import Site
from mkdocs_lemmary import files as library_files
from mkdocs_lemmary import material, navigation, preview
from mkdocs_lemmary.frames import Frames

log = logging.getLogger("mkdocs.plugins.lemmary")


class LemmaryConfig(Config):  # type: ignore[no-untyped-call]
    fail_on_error = config_options.Type(bool, default=True)


class LemmaryPlugin(BasePlugin[LemmaryConfig]):  # type: ignore[no-untyped-call]
    serving = False
    on_demand = False
    """Whether a preview server asks for each page when a browser does."""

    def __init__(self) -> None:
        self.build = ExitStack()
        """What holds from the start of a build to its end."""

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"
        atexit.register(abandon)

    def on_config(self, config: MkDocsConfig) -> MkDocsConfig:
        material.configure(config)
        return config

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """MkDocs empties the site next, so whatever can fail the build fails here."""
        self.build.enter_context(without_collection())
        overrides = [config.theme.custom_dir] if config.theme.custom_dir else []

        def start_drawing(library: Library) -> None:
            self.figures = Figures(library, environment(overrides))
            self.figures.start()

        try:
            with progress("Checking") as advance:
                run = partial(check_items, progress=advance)
                assessment = assess(Path(config.docs_dir), run=run, on_read=start_drawing)
        except CannotCheck as error:
            raise PluginError(str(error)) from None
        library = assessment.library
        kit = Kit(
            assessment,
            Addresses(config.use_directory_urls, config.site_url or ""),
            self.figures,
            overrides=overrides,
            edit_url=partial(library_files.edit_url, config),
            site_name=config.site_name,
        )
        self.site = Site(kit, Path(config.site_dir), config.theme.locale.language)
        strict = not self.serving and (self.config.fail_on_error or not library.items)
        if not self.on_demand and not (strict and assessment.errors):
            self.site.search.start()
        assessment.diagnostics.extend(graded(self.figures.finish(), library.settings))
        self._report(assessment)
        if strict and assessment.errors:
            errors = reporting.counted(len(assessment.errors), "error")
            raise PluginError(f"Lemmary found {errors}, so the site was left as it was.")
        if not self.on_demand:
            self.site.previous.set_aside()
        self.ordinary: dict[str, OrdinaryPage] = {}

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        if not self.on_demand:
            self.site.previous.bring_back(self.site.outputs)
        self.files = library_files.arrange(files, self.site, config)
        return files

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> Navigation:
        return navigation.complete(nav, self.site.kit, self.files, config)

    @event_priority(-50)
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        self.ordinary[page.file.src_uri] = ordinary = OrdinaryPage(self.site.kit, markdown)
        return ordinary.markdown

    @event_priority(50)
    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> str:
        ordinary = self.ordinary[page.file.src_uri]
        if (title := ordinary.label(str(page.title))) != page.title:
            page.meta["title"] = escape(ordinary.plain(str(page.title)))
            page.title = title
        entries = list(page.toc)
        for entry in entries:
            entry.title = ordinary.label(entry.title)
            entries += entry.children
        if not (page.meta.get("search") or {}).get("exclude"):
            label, words = str(page.title), ordinary.plain(str(page.title))
            self.site.search.add_page(page.url, label, words, ordinary.plain(html))
        return rooted(ordinary.finish(html), "../" * page.url.count("/") or "./").decode()

    def on_env(
        self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files
    ) -> jinja2.Environment:
        material.extend(env, config, self.site.kit)
        self.env, self.all_files = env, files
        return env

    def on_template_context(self, context: Any, /, *, template_name: str, **_: Any) -> Any:
        # The navigation as every plugin has left it.
        self.nav = context["nav"]
        if template_name == "sitemap.xml":
            context["pages"] = [*context["pages"], *library_files.sitemap(self.site)]
        return context

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self.site.frames = Frames(self.env, self.nav, self.all_files, self.files, config)
        if not self.on_demand:
            self.site.write_all(library_files.supplied(self.all_files))
        self.build.close()

    def on_build_error(self, *, error: Exception) -> None:
        self.build.close()

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, **_: Any) -> None:
        if config.theme.custom_dir:
            server.watch(config.theme.custom_dir)
        preview.write_on_demand(server, lambda file: self.site.write_one(file))
        # Emptying the site of the first build's pages would hold up the first rebuild.
        self.site.previous.set_aside()
        self.on_demand = True

    def _report(self, assessment: Assessment) -> None:
        """Warnings are logged as information: lemmary.yml, not --strict, makes one an error."""
        for block in reporting.describe_all(assessment.library.root, assessment.diagnostics, True):
            log.log(logging.ERROR if block.startswith("error") else logging.INFO, "%s", block)
        if assessment.library.checks and not self.on_demand:
            log.info("%s", confinement.describe())
        log.info("%s", reporting.summary(assessment))
