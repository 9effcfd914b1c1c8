"""The server's port and connections, on loopback."""

import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

import pytest

from ordvis.errors import UserError
from ordvis.util.files import replacing
from webapp.reading import model_server
from webapp.server import command, listening

resource = pytest.importorskip("resource")
# Only so that a broken server fails the test. Waitress's own timeout would make room after 120 seconds.
PATIENCE = 60


@contextmanager
def served(instance, ulimit):
    command = [sys.executable, "-m", "webapp", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(
        ["sh", "-c", f'ulimit {ulimit} && exec "$@"', "sh", *command],
        env=os.environ | {"ORDVIS_INSTANCE": str(instance)},
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            yield int(re.search(r"127.0.0.1:(\d+)", server.stderr.readline())[1])
        finally:
            server.terminate()


def status_of(connection, path):
    connection.request("GET", path)
    answer = connection.getresponse()
    answer.read()
    return answer.status


@pytest.fixture
def many_files():
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(before[0], 1024), before[1]))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, before)


@pytest.mark.parametrize("ulimit", ["-Sn 256", "-n 256"])
def test_a_newcomer_is_served_beside_600_idle_connections(tmp_path, many_files, ulimit):
    with served(tmp_path, ulimit) as port, ExitStack() as stack:

        def connect():
            connection = stack.enter_context(closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)))
            connection.connect()
            return connection

        regular = connect()
        for number in range(600):
            idle = connect()
            # Browsers leave both used and unused connections open.
            if number % 2:
                assert status_of(idle, "/health") == 200
            if number % 20 == 0:
                assert status_of(regular, "/health") == 200
        assert status_of(connect(), "/") == 200


def test_a_start_deletes_the_secrets_that_a_kill_left_half_written(app, instance, monkeypatch):
    key = (instance / "secret-key").read_text()
    with monkeypatch.context() as killed:
        killed.setattr("ordvis.util.files.move", lambda *_: None)
        killed.setattr("pathlib.Path.unlink", lambda *_: None)
        for path in (instance / "secret-key", model_server._file(instance)):
            with replacing(path) as scratch:
                scratch.write_text("half")
    assert len(list(instance.glob(".*.part"))) == 2
    command._sweep(instance)
    assert (list(instance.glob(".*.part")), (instance / "secret-key").read_text()) == ([], key)


def test_on_windows_a_second_server_cannot_share_the_port(monkeypatch):
    exclusive, bound = -5, []

    class WindowsSocket:
        """Winsock lets a socket with SO_REUSEADDR bind a port in use, unless its owner is exclusive."""

        def __init__(self, _family):
            self.options = set()

        def setsockopt(self, _level, option, _value):
            self.options.add(option)

        def bind(self, _address):
            if bound and (socket.SO_REUSEADDR not in self.options or exclusive in bound[0].options):
                raise OSError(listening.errno.EADDRINUSE, "Only one usage of each socket address")
            bound.append(self)

        def close(self):
            pass

    monkeypatch.setattr(socket, "SO_EXCLUSIVEADDRUSE", exclusive, raising=False)
    monkeypatch.setattr(socket, "socket", WindowsSocket)
    assert listening.bound_socket("127.0.0.1", 8000, "").options == {exclusive}
    with pytest.raises(UserError, match="already in use"):
        listening.bound_socket("127.0.0.1", 8000, "")
