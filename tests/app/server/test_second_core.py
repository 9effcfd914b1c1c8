"""The worker process, which answers for some pages once many people are reading."""

import os
import re
from contextlib import closing

import pytest

from webapp.http.overload import WAITED
from webapp.reading.model_server import OPENAI, ModelServer
from webapp.server.second_core import WithWorker
from webapp.server.tuning import usable_cores
from webapp.server.worker import Worker

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows keeps to one process.")
TEXT = "Vinden hadde blåse sanden saman til ei høg dyne."
# The first text's first page goes to the worker, and the second text's does not.
DYNE = "/ui/texts/1/1/word?start=43&end=47"


@pytest.fixture
def served(classroom):
    """``answered`` lists the paths that the server's own process has answered."""
    answered, own = [], classroom.wsgi_app

    class Recording:
        config, extensions, instance_path = classroom.config, classroom.extensions, classroom.instance_path

        def __call__(self, environ, start_response):
            answered.append(environ["PATH_INFO"])
            return own(environ, start_response)

    with closing(WithWorker(Recording(), threads=2)) as divided:
        classroom.wsgi_app, divided.answered = divided, answered
        yield divided


def read_in_browsers(classroom, count):
    for number in range(count):
        classroom.test_client(use_cookies=False).get("/texts/1", headers={"Cookie": f"browser={number}"})


def test_a_few_readers_need_no_worker(classroom, served):
    for _ in range(3):
        read_in_browsers(classroom, 9)
    assert (served.starting, served.worker) == (None, None)


def test_the_worker_has_ranked_a_click_before_any_reader_waits_for_it(classroom, served, member, monkeypatch):
    teacher, answers = member("Teacher", "teacher"), []
    teacher.post("/texts", data={"text": f"«1. {TEXT}»"})
    ask = Worker.ask
    monkeypatch.setattr(Worker, "ask", lambda *given: answers.append(ask(*given)) or answers[-1])
    read_in_browsers(classroom, 9)
    assert teacher.get("/texts/1/1").status_code == 308
    if starting := served.starting:
        starting.join()
    (trial,) = answers
    assert trial.status == "200 OK"
    assert b"<span>wind</span>" in trial.body


def test_the_worker_answers_as_the_server_does_and_is_not_missed_when_it_ends(classroom, served, member, db):
    teacher, ada = member("Teacher", "teacher"), member("Ada", "learner")
    for _ in range(2):
        teacher.post("/texts", data={"text": TEXT})
    cores, expected = usable_cores(), teacher.get(DYNE).text
    read_in_browsers(classroom, 9)
    if starting := served.starting:
        starting.join()

    served.answered.clear()
    assert teacher.get(DYNE).text == expected
    assert (ada.get(DYNE).status_code, classroom.test_client().get(DYNE).status_code) == (404, 303)
    assert teacher.post("/ui/texts/1/1/progress", data={"saw_end": "1"}).status_code == 204
    assert db.execute("SELECT words FROM pages_read").fetchall() == [(9,)]
    assert teacher.get("/texts/2").status_code == 200
    assert teacher.get(DYNE, environ_overrides={WAITED: 600.0}).status_code == 503
    assert served.answered == ["/texts/2", "/ui/texts/1/1/word"]

    # What the server's process changes must reach the worker.
    correction = {"pair": "nn-en", "lemma": "dyne", "pos": "NOUN", "wrong": "dune", "replacement": "sandhill"}
    teacher.post("/ui/corrections", data=correction)
    classroom.extensions["model_server"] = ModelServer(OPENAI, "http://127.0.0.1:9/v1", "small")
    changed = teacher.get(DYNE).text
    assert "sandhill" in changed
    assert "Translate sentence" in changed
    card = re.search(r'data-card="([^"]+)"', changed)[1]
    rating = {"card": card, "translation": "sandhill", "rating": "good"}
    assert teacher.post("/ui/ratings", data=rating).status_code == 204

    served.worker.stop()
    served.answered.clear()
    assert teacher.post("/ui/texts/1/1/progress", data={"saw_end": "1"}).status_code == 204
    assert (served.answered, served.worker) == (["/ui/texts/1/1/progress"], None)
    assert usable_cores() == cores
