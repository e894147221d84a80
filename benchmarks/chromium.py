"""A built site, served on loopback, and what a first visit to it costs in Chromium."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import quote, urlencode

from playwright.sync_api import Browser, Error, Page

from benchmarks.measuring import Failed, Figure

SCRIPTS = Path(__file__).parent / "scripts"


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    # A connection that finds the queue full is tried again only after a second.
    request_queue_size = 128


@contextmanager
def served(site: Path) -> Iterator[str]:
    with _Server(("127.0.0.1", 0), partial(_Quiet, directory=site)) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class Visitor:
    def __init__(self, browser: Browser, address: str) -> None:
        self.browser, self.address = browser, address

    def readable(self, path: str, eager: bool) -> Figure:
        """The main thread's CPU time until the first screen is typeset and painted."""
        with self._page() as page:
            if eager:
                page.add_init_script(path=SCRIPTS / "eager.js")
            session = page.context.new_cdp_session(page)
            session.send("Performance.enable", {"timeDomain": "threadTicks"})
            page.goto(quote(f"{path}/"))
            page.evaluate((SCRIPTS / "painted.js").read_text())
            metrics = session.send("Performance.getMetrics")["metrics"]
            if left := page.evaluate((SCRIPTS / "untypeset.js").read_text(), eager):
                raise Failed(f"{left} formulas of {path} were not typeset")
            return Figure(next(m["value"] for m in metrics if m["name"] == "TaskDuration"))

    def search(self, query: str) -> Figure:
        """From opening the search box, which has loaded nothing yet, to the first result."""
        with self._page() as page:
            page.goto(".")
            start = time.perf_counter()
            page.keyboard.press("/")
            page.keyboard.insert_text(query)
            return _until(page, ".lm-results a", start)

    def explore(self, item: str = "") -> Figure:
        """From asking for the page to a drawn graph: the item's, or else the map of topics."""
        with self._page() as page:
            start = time.perf_counter()
            page.goto(f"explorer/?{urlencode({'item': item})}", wait_until="domcontentloaded")
            return _until(page, ".lm-canvas .lm-node" + ".focus" * bool(item), start)

    @contextmanager
    def _page(self) -> Iterator[Page]:
        """Each has an empty cache."""
        with self.browser.new_context(base_url=self.address) as context:
            context.set_default_timeout(120_000)
            try:
                yield context.new_page()
            except Error as error:
                raise Failed(error.message) from None


def _until(page: Page, selector: str, start: float) -> Figure:
    # This looks at every frame, where a locator would look ever more rarely.
    page.wait_for_function("selector => !!document.querySelector(selector)", arg=selector)
    page.evaluate("new Promise(requestAnimationFrame)")
    return Figure(time.perf_counter() - start)
