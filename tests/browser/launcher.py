"""Starts ``ordvis`` as a copy of a process that has already imported the app and loaded its models.

A new Python takes seconds to answer its first click, and a fork takes a fraction of one. The copy is still
a process of its own, with the test's environment and folder, and a test can kill it.
"""

import gc
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

_MESSAGE_BYTES = 200_000


class NewProcesses:
    """The plain way, for an installed ``ordvis`` and for systems where forking is unsafe."""

    def __init__(self, command):
        self._command = command

    def start(self, arguments, folder):
        """Returns the command's standard error, and a function that kills the command."""
        process = subprocess.Popen(
            [*self._command, *arguments], stderr=subprocess.PIPE, text=True, cwd=folder
        )

        def kill():
            process.kill()
            process.wait()

        return process.stderr, kill


class ForkedProcesses:
    """The tests' end. The other end is this file, run as a script."""

    def __init__(self):
        self._channel, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._process = subprocess.Popen([sys.executable, __file__], stdin=theirs)

    def start(self, arguments, folder):
        reading, writing = os.pipe()
        pid = self._ask({"arguments": arguments, "folder": str(folder), "env": dict(os.environ)}, [writing])
        os.close(writing)
        return os.fdopen(reading), lambda: self._ask({"kill": pid})

    def _ask(self, request, files=()):
        socket.send_fds(self._channel, [json.dumps(request).encode()], files)
        answer = self._channel.recv(_MESSAGE_BYTES)
        assert answer, "The launcher stopped."
        return int(answer)

    def close(self):
        self._channel.close()
        self._process.wait()


def _warm_up():
    """Loads what is the same for every instance, and leaves no thread running, since a fork copies none."""
    # This comes first, as in the real command, because it tells NumPy how many threads to start.
    from webapp.__main__ import main

    # isort: split
    import networkx  # noqa: F401
    import waitress  # noqa: F401
    from shortcuts import take_shortcuts

    import ordvis
    from ordvis.resources.language_identifier import classify
    from webapp.app import create_app

    take_shortcuts()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ORDVIS_INSTANCE"] = folder
        sentence = "Ho las ei bok om fuglar."
        assert ordvis.load("nn", "en").rank(sentence, 10, 13).features
        classify(Path(folder), sentence)
        app = create_app(Path(folder))
        for name in app.jinja_env.list_templates(extensions=["html"]):
            app.jinja_env.get_template(name)
        # An open dictionary has a timer that would close it.
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):
                thread.cancel()
                thread.join()
    gc.collect()
    gc.freeze()
    return main


def _wait_for_requests():
    """Returns in each copy, with the command's arguments. The original exits when the tests hang up."""
    channel = socket.socket(fileno=os.dup(0))
    while True:
        message, files, _, _ = socket.recv_fds(channel, _MESSAGE_BYTES, 1)
        if not message:
            os._exit(0)
        request = json.loads(message)
        if pid := request.get("kill"):
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
        elif pid := os.fork():
            os.close(files[0])
        else:
            channel.close()
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            os.dup2(files[0], 2)
            os.close(files[0])
            os.chdir(request["folder"])
            os.environ.clear()
            os.environ.update(request["env"])
            return request["arguments"]
        channel.send(b"%d" % pid)


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parent.parent))
    command = _warm_up()
    command(_wait_for_requests(), prog_name="ordvis")
