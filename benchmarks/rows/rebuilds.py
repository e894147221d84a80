"""What an author waits for after editing one item, beside Zensical's warm build."""

import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from http.client import HTTPConnection, HTTPException
from urllib.parse import quote

from benchmarks.bench import Bench
from benchmarks.edits import PLACES, Editor
from benchmarks.measuring import Failed, Figure
from benchmarks.peers.builders import Peer
from benchmarks.projects import Project
from benchmarks.tables import Line
from lemmary.reading.library import read_library

HOST = "127.0.0.1"
PATIENCE = 600


def edit(bench: Bench) -> Iterator[Line]:
    """`mkdocs build` after one edit, against Zensical's warm build"""
    editor = Editor(bench.main)
    for part in PLACES:
        bench.main.build()  # It catches up with the edits that were made for Zensical.
        ours = bench.median(partial(_rebuild, bench.main, editor, part))
        yield _against_zensical(bench, editor, part, ours, 6)


def serve(bench: Bench) -> Iterator[Line]:
    """`mkdocs serve`, from saving an item to getting its new page, against the same"""
    editor = Editor(bench.main)
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    command = bench.main.command("mkdocs", "serve", "--livereload", "-a", f"{HOST}:{port}")
    # The server is killed, and so cannot remove its temporary site.
    temporary = {"TMPDIR": str(bench.folder("served"))}
    with replace(command, environment=command.environment | temporary).started() as server:

        def save(part: str) -> Figure:
            time.sleep(1)  # An author's pause, which also lets the server start to watch.
            start = time.perf_counter()
            _wait_for(server, port, editor.path, editor.edit(part))
            return Figure(time.perf_counter() - start)

        _wait_for(server, port, editor.path, "</h1>")
        figures = {part: bench.median(partial(save, part)) for part in PLACES}
    for part, ours in figures.items():
        yield _against_zensical(bench, editor, part, ours, 15)


def _against_zensical(bench: Bench, editor: Editor, part: str, ours: Figure, target: int) -> Line:
    work = f"Edit to the {part} of an item with {editor.users} users"
    zensical = bench.rivals.get("zensical", "")
    if isinstance(zensical, str):
        return Line(work, ours, note=zensical)
    if part not in bench.warm_builds:
        # It catches up with the edits that were made for Lemmary.
        zensical.update(read_library(bench.main.content)[0])
        zensical.build()
        bench.warm_builds[part] = bench.median(partial(_rebuild, zensical, editor, part))
    return Line(work, ours, bench.warm_builds[part], faster=target)


def _rebuild(project: Project, editor: Editor, part: str) -> Figure:
    word = editor.edit(part)
    if isinstance(project, Peer):
        project.update(read_library(editor.root)[0])
    figure = project.build()
    if word not in project.page(editor.path).read_text("utf-8"):
        raise Failed(f"{project.name} did not show the edit to the {part}")
    return figure


def _wait_for(server: subprocess.Popen[bytes], port: int, path: str, text: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        connection = HTTPConnection(HOST, port, timeout=PATIENCE)
        with suppress(OSError, HTTPException), closing(connection):
            connection.request("GET", quote(f"/{path}/"))
            response = connection.getresponse()
            if response.status == 200 and text.encode() in response.read():
                return
        time.sleep(0.02)
    raise Failed(f"never served {path} with {text} in it")
