"""One site, served under a sub-path on loopback, and pages of a real Chromium that watch it."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from sites import CONFIG, FILES, build, library
from support import item, program

LONG = [f"lem-long-{n}" for n in range(30)]
STEPS = "\n\n".join(f"{n}.1 So $$\\sum_{{k=1}}^{n}\\frac1k>0$$ [given]" for n in range(1, 9)) + " ∎"
MORE = {
    **{f"items/{id}.md": item(proof=STEPS, title=f"Sum of squares {id}") for id in LONG},
    "items/lem-top.md": item("$\\href{javascript:alert(1)}{x}$", title="Square", deps=str(LONG)),
    "library/sums/long.md": f"---\ntitle: Sums\nitems: {[*LONG, 'lem-top']}\n---\n",
    "guide.md": "# A guide\n\nAn aardvark reads [[lem-square]] and $x^2$.\n",
}
SETTINGS = {
    "plain": CONFIG + "repo_url: https://github.com/o/r\n",
    "flat": CONFIG + "use_directory_urls: false\n",
    "instant": CONFIG.replace("material", "{name: material, features: [navigation.instant]}"),
}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="package")
def address(tmp_path_factory):
    """The address of the site with the named settings, which is built when first asked for."""
    root = tmp_path_factory.mktemp("served")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=root))
    threading.Thread(target=server.serve_forever, daemon=True).start()

    def of(name):
        url = f"http://127.0.0.1:{server.server_port}/{name}/site/"
        if not (root / name).exists():
            build(library(root / name, FILES | MORE, f"{SETTINGS[name]}site_url: {url}\n"))
        return url

    yield of
    server.shutdown()


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def visit(browser, address):
    """Opens a page. The test fails on a console error, a 404 or a request to another host."""
    problems, contexts = [], []

    def open_page(path, site="plain", **options):
        base = address(site)
        contexts.append(browser.new_context(base_url=base, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda m: m.type == "error" and problems.append(m.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("response", lambda r: r.status >= 400 and problems.append(r.url))
        page.route(
            lambda url: not url.startswith(base),
            lambda route: (problems.append(route.request.url), route.abort()),
        )
        page.goto(base + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
