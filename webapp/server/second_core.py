"""Dividing the readers' pages between the server and a worker process, once many people are reading.

A single user never needs the worker, so it is not started and takes no memory. Only requests that are safe to
repeat go to it, so if it ends, the server answers them itself.
"""

import io
import logging
import os
import re
import threading
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from cachetools import TTLCache
from flask import Flask

from webapp.http.overload import is_late
from webapp.server.tuning import usable_cores
from webapp.server.worker import Request, Worker, WorkerEnded

# The worker starts when this many browsers have been reading within a minute.
_BROWSERS = 10
_READING = re.compile(
    r"(?:GET /(?:ui/)?|POST /ui/(?=.*/progress$))texts/([0-9]{1,19})(?:/([0-9]{1,19}))?"
    r"(?:/(?:word|why|substitutes|glosses|progress))?"
)
_LONGEST_BODY = 1_000
_PAGES_TOGETHER = 10
# A selection that has a word in it, even on a page that begins with a number or a quotation mark.
_FIRST_WORDS = "start=0&end=20"


def has_second_core() -> bool:
    """Windows cannot hand pipes to a child in this way, so there the server keeps to one core."""
    return os.name == "posix" and len(usable_cores()) > 1


def _is_for_worker(text: int, page: int) -> bool:
    """Whether the worker process handles this page.

    A page always goes to the same process, which has it in its caches. Consecutive pages mostly go to the
    same one too. The worker gets three pages in five, since the server also handles all connections and most
    writes.
    """
    return (text + page // _PAGES_TOGETHER) % 5 in (0, 1, 3)


class WithWorker:
    """A WSGI application around the app. ``threads`` is how many requests the server handles at a time."""

    def __init__(self, app: Flask, threads: int) -> None:
        self._app, self._threads = app, threads
        self._lock = threading.Lock()
        self._browsers: TTLCache[str, bool] = TTLCache(_BROWSERS, 60)
        self.starting: threading.Thread | None = None
        # This is None until the worker has started and answered once.
        self.worker: Worker | None = None

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        route = _READING.fullmatch(f"{environ['REQUEST_METHOD']} {environ['PATH_INFO']}")
        if route and int(environ.get("CONTENT_LENGTH") or 0) <= _LONGEST_BODY:
            text, page = int(route[1]), int(route[2] or 1)
            if not (worker := self.worker):
                self._start_if_needed(environ, text, page)
            # The server refuses a late request itself, so as not to burden the worker with it.
            elif _is_for_worker(text, page) and not (environ["REQUEST_METHOD"] == "GET" and is_late(environ)):
                try:
                    answer = worker.ask(_request_of(environ))
                except WorkerEnded:
                    self.worker = None
                else:
                    start_response(answer.status, answer.headers)
                    return [answer.body]
        return self._app(environ, start_response)

    def _start_if_needed(self, environ: WSGIEnvironment, text: int, page: int) -> None:
        with self._lock:
            self._browsers[environ.get("HTTP_COOKIE", "")] = True
            if len(self._browsers) == _BROWSERS and environ["REQUEST_METHOD"] == "GET" and not self.starting:
                trial = _request_of(environ)
                trial.environ.update(PATH_INFO=f"/ui/texts/{text}/{page}/word", QUERY_STRING=_FIRST_WORDS)
                self.starting = threading.Thread(target=self._start, args=[trial], daemon=True)
                self.starting.start()

    def _start(self, trial: Request) -> None:
        try:
            worker = Worker(self._app, self._threads)
            # The first click is slow, because it loads the pair's models and the templates. A trial click is
            # sent first, so that no reader has to wait for that.
            worker.ask(trial)
        except (OSError, WorkerEnded):
            # ``starting`` stays set, so there is no second try.
            logging.getLogger(__name__).exception("The worker did not start, so Ordvis uses one core")
        else:
            worker.divide_cores()
            self.worker, self.starting = worker, None

    def close(self) -> None:
        if self.worker:
            self.worker.stop()


def _request_of(environ: WSGIEnvironment) -> Request:
    """Copy the request for the worker, and put its body back so that the server can still answer it."""
    body = environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH") or 0))
    environ["wsgi.input"] = io.BytesIO(body)
    return Request({key: value for key, value in environ.items() if isinstance(value, str | float)}, body)
