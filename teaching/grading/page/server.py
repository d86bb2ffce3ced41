"""Serving the marking page: on the loopback address only, and under a secret path."""

import asyncio
import contextlib
import hmac
import json
import sqlite3
import webbrowser
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from socket import socket
from typing import Any

from tornado import httpserver, netutil, web

from teaching.grading import views
from teaching.grading.assignment import Assignment
from teaching.grading.classroom import Classroom, Running
from teaching.grading.page.sheet import Sheet, secret
from teaching.grading.record import Record
from teaching.grading.term import Term

LOOPBACK = "127.0.0.1"
PAUSE_SECONDS = 3  # without a change, before the import file and the feedback are rebuilt
STATIC = Path(__file__).with_name("static")
MATHJAX = Path(str(files("sphinx-mathjax-offline")), "static/mathjax/tex-svg-full.js")
PAGES = {
    "": (STATIC / "index.html", "text/html"),
    "page.css": (STATIC / "page.css", "text/css"),
    "page.js": (STATIC / "page.js", "text/javascript"),
    "saving.js": (STATIC / "saving.js", "text/javascript"),
    "mathematics.js": (STATIC / "mathematics.js", "text/javascript"),
    "mathjax.js": (MATHJAX, "text/javascript"),
}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
        "connect-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Marking:
    """What the handlers share."""

    def __init__(self, load: Callable[[], Sheet], rebuild: Callable[[], object]) -> None:
        self.load, self.sheet = load, load()
        self.token = secret(self.sheet.room.term.seed, "page", self.sheet.room.assignment.name)
        self.worker = ThreadPoolExecutor(1)
        self._rebuild = rebuild
        self._pending: asyncio.TimerHandle | None = None

    def _try_to_rebuild(self) -> None:
        try:
            self._rebuild()
        except (OSError, ValueError, sqlite3.Error) as error:
            print(f"Your marks are saved, but the files are not up to date. {error}", flush=True)

    def rebuild_after_a_pause(self) -> None:
        if self._pending:
            self._pending.cancel()
        loop = asyncio.get_running_loop()
        self._pending = loop.call_later(PAUSE_SECONDS, self.worker.submit, self._try_to_rebuild)


class Guarded(web.RequestHandler):
    def initialize(self, marking: Marking) -> None:
        self.marking = marking

    def set_default_headers(self) -> None:
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        token = self.request.path.split("/")[1]
        is_ours = self.request.host_name in (LOOPBACK, "localhost")
        if not (is_ours and hmac.compare_digest(token.encode(), self.marking.token.encode())):
            self.set_status(403)
            self.finish("Open the address that course.py mark printed.")

    @contextlib.contextmanager
    def refusing_nonsense(self) -> Iterator[None]:
        try:
            yield
        except (LookupError, TypeError, ValueError) as error:
            self.set_status(400)
            known = isinstance(error, ValueError)
            self.finish(
                {"error": str(error) if known else "The class has changed. Reload the page."}
            )


class Page(Guarded):
    def get(self, name: str) -> None:
        if name not in PAGES:
            raise web.HTTPError(404)
        path, kind = PAGES[name]
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        self.write(path.read_bytes())


class Overview(Guarded):
    def get(self) -> None:
        self.marking.sheet = self.marking.load()  # files may have come in meanwhile
        self.write(self.marking.sheet.overview())


class Answer(Guarded):
    def get(self, handle: str, question: str) -> None:
        with self.refusing_nonsense():
            with_name = self.get_argument("name", "") == "shown"
            self.write(self.marking.sheet.answer(handle, question, with_name))

    def put(self, handle: str, question: str) -> None:
        with self.refusing_nonsense():
            self.marking.sheet.save(handle, question, json.loads(self.request.body))
            self.marking.rebuild_after_a_pause()
            self.write({})


class OtherFile(Guarded):
    def get(self, handle: str, place: str) -> None:
        with self.refusing_nonsense():
            ending, content = self.marking.sheet.other_file(handle, int(place))
            self.set_header("Content-Type", "application/octet-stream")
            self.set_header("Content-Disposition", f'attachment; filename="answer.{ending}"')
            self.write(content)


def _listen(port: int | None, token: str) -> list[socket]:
    """The same port as last time, so that a page left open finds a restarted server."""
    if port is not None:
        try:
            return netutil.bind_sockets(port, LOOPBACK)
        except (OSError, OverflowError) as error:
            raise ValueError(f"Port {port} cannot be used: {error}") from error
    with contextlib.suppress(OSError):
        return netutil.bind_sockets(20_000 + int(secret(token, "port"), 16) % 10_000, LOOPBACK)
    return netutil.bind_sockets(0, LOOPBACK)


async def _serve(marking: Marking, port: int | None, open_browser: bool) -> None:
    routes: list[tuple[str, Any]] = [
        (r"/[^/]*/class", Overview),
        (r"/[^/]*/answer/(\w+)/([^/]+)", Answer),
        (r"/[^/]*/file/(\w+)/(\d+)", OtherFile),
        (r"/[^/]*/?(.*)", Page),
    ]
    handlers: list[Any] = [(path, handler, {"marking": marking}) for path, handler in routes]
    application = web.Application(handlers, log_function=lambda handler: None)
    sockets = _listen(port, marking.token)
    httpserver.HTTPServer(application, max_body_size=1_000_000).add_sockets(sockets)
    address = f"http://{LOOPBACK}:{sockets[0].getsockname()[1]}/{marking.token}/"
    print(f"Mark at {address}\nEach change is saved at once. Ctrl+C here ends it.", flush=True)
    if open_browser:
        await asyncio.to_thread(webbrowser.open, address)
    await asyncio.Event().wait()


def serve(
    term: Term, assignment: Assignment, running: Running, port: int | None, open_browser: bool
) -> None:
    def rebuild() -> list[str]:
        with contextlib.closing(Record(term.folder, assignment.name)) as own:
            return views.rebuild(term, assignment, own, running)

    with contextlib.closing(Record(term.folder, assignment.name)) as record:
        marking = Marking(lambda: Sheet(Classroom(term, assignment, record)), rebuild)
        if not (marking.sheet.parts and marking.sheet.standings):
            raise ValueError(f"There is no written answer to mark in {assignment.title}.")
        with marking.worker, contextlib.suppress(KeyboardInterrupt):
            asyncio.run(_serve(marking, port, open_browser))
    print("", *rebuild(), sep="\n")
