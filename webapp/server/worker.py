"""A second process that runs the same app, and answers the requests that the server passes to it.

Python runs one thread at a time, so this is how the server uses a second core. Requests and answers are
pickled through pipes that only the two processes have. The worker ends when the server does.
"""

import io
import os
import pickle
import queue
import select
import subprocess
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, NamedTuple

from flask import Flask
from werkzeug.test import run_wsgi_app

from webapp.app import create_app
from webapp.server.tuning import keep_to, tune_the_allocator, tune_the_interpreter, usable_cores

_ANSWER_SECONDS = 60
# After this long without a request the worker ends, which gives its memory back.
_IDLE_SECONDS = 900
_SETTINGS = ("SECRET_KEY", "PUBLIC_URL", "SESSION_COOKIE_SECURE")


class Request(NamedTuple):
    # The plain values of the WSGI environment.
    environ: dict[str, Any]
    body: bytes


class Answer(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    body: bytes


class WorkerEnded(Exception):
    """The worker gave no answer, and will give no more."""


class Worker:
    """The server's handle on the process. Up to ``threads`` threads can ask at the same time."""

    def __init__(self, app: Flask, threads: int) -> None:
        self._app, self._cores = app, usable_cores()
        ours, theirs = zip(*(Pipe() for _ in range(threads)), strict=True)
        self._free: queue.LifoQueue[Connection] = queue.LifoQueue()
        for pipe in ours:
            self._free.put(pipe)
        numbers = [pipe.fileno() for pipe in theirs]
        # -P keeps the working folder off the import path. The worker runs in a new session, so that Ctrl+C
        # reaches only the server.
        command = [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, bufsize=0, pass_fds=numbers, start_new_session=True
        )
        for pipe in theirs:
            pipe.close()
        settings = {name: app.config.get(name) for name in _SETTINGS}
        assert self._process.stdin
        self._process.stdin.write(
            pickle.dumps((app.instance_path, app.config["CLASSROOM"], settings, numbers))
        )

    def ask(self, request: Request) -> Answer:
        pipe = self._free.get()
        try:
            with suppress(EOFError, OSError):
                # The trusted hosts and the model server are sent with every request. They are the only
                # settings that a reader's pages depend on and that can change in the server's memory.
                pipe.send((request, self._app.config["TRUSTED_HOSTS"], self._app.extensions["model_server"]))
                if pipe.poll(_ANSWER_SECONDS):
                    answer: Answer = pipe.recv()
                    return answer
            # The worker is stopped, because a late answer could reach the next request that uses this pipe.
            self.stop()
            pipe.close()
            raise WorkerEnded
        finally:
            self._free.put(pipe)

    def divide_cores(self) -> None:
        """Give the worker half of the cores and the server the others, until the worker ends."""
        keep_to(self._cores[1::2], self._process.pid)
        keep_to(self._cores[::2], os.getpid())
        threading.Thread(target=self._take_back_cores, daemon=True).start()

    def stop(self) -> None:
        self._process.kill()
        self._take_back_cores()

    def _take_back_cores(self) -> None:
        """Wait for the worker to end, which it also does by itself when it is idle."""
        self._process.wait()
        keep_to(self._cores, os.getpid())


def _serve() -> None:
    tune_the_allocator()
    instance, is_classroom, settings, numbers = pickle.load(sys.stdin.buffer)
    app = create_app(Path(instance), classroom=is_classroom)
    app.config.update(settings)
    tune_the_interpreter()
    last_asked = time.monotonic()

    def answer_requests(pipe: Connection) -> None:
        nonlocal last_asked
        with suppress(EOFError, OSError), pipe:
            while True:
                request, app.config["TRUSTED_HOSTS"], app.extensions["model_server"] = pipe.recv()
                last_asked = time.monotonic()
                streams = {"wsgi.input": io.BytesIO(request.body), "wsgi.errors": sys.stderr}
                body, status, headers = run_wsgi_app(app, request.environ | streams, buffered=True)
                pipe.send(Answer(status, list(headers), b"".join(body)))

    for number in numbers:
        threading.Thread(target=answer_requests, args=[Connection(number)], daemon=True).start()
    # The standard input becomes readable when the server has ended, even if it was killed.
    while time.monotonic() < last_asked + _IDLE_SECONDS and not select.select([sys.stdin], [], [], 10)[0]:
        pass
    os._exit(0)
