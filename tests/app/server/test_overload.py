"""What a server does with requests that have waited too long."""

import threading
import time
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
import waitress
from helpers import marked
from waitress import wasyncore

from webapp import limits
from webapp.http.overload import WAITED
from webapp.server import waiting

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


def test_a_late_write_is_still_made(client, db):
    assert client.post("/texts", data={"text": "Ei bok."}, environ_overrides=LATE).status_code == 303
    assert db["texts"].count == 1


@pytest.mark.parametrize("path", ["/health", "/static/common/base.css"])
def test_cheap_requests_are_never_refused(client, path):
    assert client.get(path, environ_overrides=LATE).status_code == 200


def test_the_server_tells_the_app_how_long_a_request_waited(app, monkeypatch):
    channels = {}
    server = waitress.create_server(app, map=channels, host="127.0.0.1", port=0, threads=1)
    server.channel_class = waiting.timing_the_wait(server.channel_class)
    threading.Thread(target=server.run, daemon=True).start()

    def status_after(seconds):
        monkeypatch.setattr(waiting, "time", SimpleNamespace(time=lambda: time.time() + seconds))
        connection = HTTPConnection("127.0.0.1", server.effective_port)
        connection.request("GET", "/")
        with connection.getresponse() as answer:
            return answer.status

    try:
        assert (status_after(600), status_after(-600)) == (503, 200)
    finally:
        server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
        server.task_dispatcher.shutdown()
