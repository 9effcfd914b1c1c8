"""What a server does with requests that have waited too long."""

import threading
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
import waitress
from helpers import marked
from waitress import wasyncore

from webapp import limits
from webapp.http.overload import IS_CROWDED, WAITED
from webapp.server import waiting
from webapp.server.idle import close_idle_connections

LATE = {WAITED: limits.WAITING_SECONDS + 0.1}


def test_a_late_click_is_refused_with_a_time_to_try_again(client):
    client.post("/texts", data={"text": "Ho las ei god bok."})
    fields = {"from": "nn", "to": "en", **marked("ei [bok]")}
    answers = [
        client.get("/texts/1", environ_overrides=LATE),
        client.get(
            "/ui/texts/1/1/word?start=0&end=2", headers={"HX-Request": "true"}, environ_overrides=LATE
        ),
        client.post("/api/v1/rank", json=fields, environ_overrides=LATE),
    ]
    assert {(answer.status_code, answer.headers["Retry-After"]) for answer in answers} == {(503, "2")}
    assert all("too busy" in answer.text for answer in answers)
    assert client.get("/texts/1", environ_overrides={WAITED: limits.WAITING_SECONDS - 0.1}).status_code == 200


def test_a_click_is_refused_sooner_while_many_are_waiting(client):
    def status_after(seconds):
        return client.get("/", environ_overrides={WAITED: seconds, IS_CROWDED: True}).status_code

    assert (status_after(0.4), status_after(0.6)) == (200, 503)


def test_a_late_write_is_still_made(client, db):
    assert client.post("/texts", data={"text": "Ei bok."}, environ_overrides=LATE).status_code == 303
    assert db["texts"].count == 1


@pytest.mark.parametrize("path", ["/health", "/static/common/base.css"])
def test_cheap_requests_are_never_refused(client, path):
    assert client.get(path, environ_overrides=LATE).status_code == 200


@contextmanager
def served(app, **settings):
    channels = {}
    server = waitress.create_server(app, map=channels, host="127.0.0.1", port=0, threads=1, **settings)
    server.channel_class = waiting.timing_the_wait(server.channel_class)
    close_idle_connections(server)
    threading.Thread(target=server.run, daemon=True).start()
    try:
        yield server
    finally:
        server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
        server.task_dispatcher.shutdown()


def asking(server):
    connection = HTTPConnection("127.0.0.1", server.effective_port, timeout=60)
    connection.request("GET", "/")
    return connection


def test_the_server_tells_the_app_how_long_a_request_waited(app, monkeypatch):
    def status_after(seconds):
        monkeypatch.setattr(waiting, "time", SimpleNamespace(time=lambda: time.time() + seconds))
        with closing(asking(server)) as connection:
            return connection.getresponse().status

    with served(app) as server:
        assert (status_after(600), status_after(-600)) == (503, 200)


def test_a_full_server_tells_the_app_so_and_makes_room_once_it_has_answered():
    release, told = threading.Event(), []

    def app(environ, start_response):
        release.wait()
        told.append(environ[IS_CROWDED])
        start_response("200 OK", [("Content-Length", "0")])
        return []

    with served(app, connection_limit=16) as server, ExitStack() as stack:
        connections = [stack.enter_context(closing(asking(server))) for _ in range(20)]
        while not server.in_connection_overflow:
            time.sleep(0.01)
        release.set()
        # No browser closes its connection, so the last ones get in only if the server closes others.
        assert [connection.getresponse().status for connection in connections] == [200] * 20
    assert (told[1], told[-1]) == (True, False)
