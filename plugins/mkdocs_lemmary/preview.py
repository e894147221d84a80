"""`mkdocs serve` writes a page when a browser asks for it, so a rebuild writes none."""

import threading
from collections.abc import Callable, Iterable
from typing import Any

from mkdocs.livereload import LiveReloadServer


def write_on_demand(server: LiveReloadServer, write: Callable[[str], None]) -> None:
    """`write` gets the file that a request is about to read, from the site's root."""
    busy = threading.Lock()
    build = server.builder

    def rebuild() -> None:
        with busy:
            build()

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

    server.builder = rebuild
    server.set_app(respond)
