"""`mkdocs serve` writes a page when a browser asks for it, so a rebuild writes none."""

import gc
import os
import threading
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

from mkdocs.livereload import LiveReloadServer
from watchdog.observers.polling import PollingObserverVFS

POLLING_SECONDS = 0.3
IDLE_SECONDS = 2
SWEEP_EVERY = 5


def write_on_demand(server: LiveReloadServer, write: Callable[[str], None]) -> None:
    """`write` gets the file that a request is about to read, from the site's root."""
    busy = threading.Lock()
    build, rebuilds = server.builder, count(1)

    def rebuild() -> None:
        with busy:
            build()
        # Builds run without collection. The last one's garbage goes once the page has been served.
        sweeper = threading.Timer(IDLE_SECONDS, sweep)
        sweeper.daemon = True
        sweeper.start()

    def sweep() -> None:
        if not busy.locked() and next(rebuilds) % SWEEP_EVERY == 0:
            gc.collect()

    def respond(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        path = environ["PATH_INFO"].encode("latin-1").decode("utf-8", "ignore")
        if path.startswith("/livereload/") or not path.startswith(server.mount_path):
            return server.serve_request(environ, start_response)
        file = path.removeprefix(server.mount_path)
        with server._epoch_cond:
            # The server has no public way to wait for a rebuild that is about to start.
            server._epoch_cond.wait_for(lambda: server._visible_epoch == server._wanted_epoch)
        with busy:
            write(file)
            write(f"{file.rstrip('/')}/index.html".lstrip("/"))
        return server.serve_request(environ, start_response)

    def patient_stat(path: str) -> os.stat_result:
        """Polling thousands of files would take turns with a rebuild, and double its time."""
        with busy:
            return os.stat(path)

    watched = list(server._watched_paths)
    server._watched_paths.clear()
    observer = PollingObserverVFS(patient_stat, os.scandir, polling_interval=POLLING_SECONDS)
    server.observer = observer  # type: ignore[assignment]
    for path in watched:
        server.watch(path)
    server.builder = rebuild
    server.set_app(respond)
