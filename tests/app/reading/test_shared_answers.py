"""Readers of one text share its rankings, and nothing that is a reader's own."""

import gc
import html
import json
import re
import weakref

import pytest
from flask import template_rendered
from helpers import entry, marked

from ordvis.lexicon.model import Source
from ordvis.lexicon.storage import write_dictionaries
from ordvis.resources.changes import announce_change
from webapp.reading import panel as panels
from webapp.reading import substitutes
from webapp.views import api

TEXT = "Vinden hadde blåse sanden saman til ei høg dyne."
DYNE = "/ui/texts/1/1/word?start=43&end=47"
SANDEN = "/ui/texts/1/1/substitutes?start=19&end=25"


@pytest.fixture
def teacher(member):
    teacher = member("Teacher", "teacher")
    teacher.post("/texts", data={"text": TEXT})
    teacher.post("/texts/1/assign")
    return teacher


@pytest.fixture
def ada(member, teacher):
    return member("Ada", "learner")


@pytest.fixture
def bo(member, teacher):
    return member("Bo", "learner")


@pytest.fixture
def rankings(monkeypatch):
    """Gets an item for each ranking that is computed."""
    computed, rank = [], panels.rank
    for module in (panels, substitutes, api):
        monkeypatch.setattr(module, "rank", lambda *asked: computed.append(asked) or rank(*asked))
    return computed


def attribute(name, page):
    return html.unescape(re.search(rf"{name}=([\"'])(.*?)\1", page)[2])


def listed(page):
    return re.findall(r'data-translation="([^"]+)"', page)


def rate(client, page, translation):
    fields = {"card": attribute("data-card", page), "translation": translation, "rating": "good"}
    return client.post("/ui/ratings", data=fields).status_code


@pytest.mark.parametrize("path", [DYNE, SANDEN])
def test_the_second_reader_gets_the_same_answer_with_a_card_of_their_own(ada, bo, rankings, path):
    first, second = ada.get(path).text, bo.get(path).text
    assert len(rankings) == 1
    assert re.sub(r'card="[^"]+"', "", first) == re.sub(r'card="[^"]+"', "", second)
    assert (rate(bo, first, "dune"), rate(bo, second, "dune")) == (400, 204)


@pytest.mark.parametrize("path", [DYNE, SANDEN])
def test_a_rating_is_shown_to_its_owner_alone(ada, bo, path):
    assert rate(ada, ada.get(path).text, "my own word") == 204
    shown = ["my own word" in client.get(path).text for client in (ada, bo, ada, bo)]
    assert shown == [True, False, True, False]


def test_a_saved_sense_and_a_chosen_lemma_stay_with_their_owner(ada, bo):
    occurrence = json.loads(attribute("data-occurrence", ada.get(DYNE).text))
    ada.post("/ui/texts/1/sense", data=occurrence | {"translation": "<b>'mine'"})
    states = [json.loads(attribute("data-word-states", client.get(DYNE).text)) for client in (ada, bo)]
    assert [[sense["translation"] for sense in state[0]["senses"]] for state in states] == [["<b>'mine'"], []]
    ada.post(DYNE.replace("/word", "/lemma"), data={"lemma": "hund", "pos": "NOUN"})
    assert [listed(client.get(DYNE).text)[0] for client in (ada, bo, ada)] == ["dog", "dune", "dog"]


def test_each_role_and_interface_language_gets_its_own_panel(teacher, ada):
    assert "Settle as good" in teacher.get(DYNE).text
    assert "Settle as good" not in ada.get(DYNE).text
    assert "Something wrong?" not in ada.get(DYNE, headers={"Accept-Language": "de"}).text


def test_a_decision_a_correction_and_an_edit_reach_the_next_click(teacher, ada, db):
    assert listed(ada.get(DYNE).text)[0] == "dune"
    decision = {"card": attribute("data-card", teacher.get(DYNE).text), "translation": "quilt"}
    teacher.post(DYNE.replace("/word", "/settle"), data=decision | {"rating": "good"})
    assert listed(ada.get(DYNE).text)[0] == "quilt"
    correction = {"pair": "nn-en", "lemma": "dyne", "pos": "NOUN", "wrong": "dune", "replacement": "sandhill"}
    teacher.post("/ui/corrections", data=correction)
    assert "sandhill" in listed(ada.get(DYNE).text)
    db.execute("UPDATE pages SET body = ?", [TEXT.replace("dyne", "hund")])
    assert listed(ada.get(DYNE).text)[0] == "dog"


def test_a_shared_panel_is_refused_once_the_text_is_taken_back(teacher, ada):
    assert ada.get(DYNE).status_code == 200
    teacher.post("/texts/1/take-back")
    assert ada.get(DYNE).status_code == 404


def test_a_busy_server_puts_off_new_synonyms_but_gives_shared_ones(classroom, ada, bo, monkeypatch):
    assert ada.get(SANDEN).status_code == 200
    monkeypatch.setattr(classroom.extensions["traffic"], "is_busy", lambda: True)
    assert bo.get(SANDEN).status_code == 200
    put_off = bo.get("/ui/texts/1/1/substitutes?start=43&end=47")
    assert (put_off.status_code, put_off.headers["Retry-After"]) == (202, "5")


def test_the_api_ranks_a_repeated_click_once_and_gives_each_its_own_id(client, rankings):
    fields = {"from": "nn", "to": "en", **marked("Ho las ei god [bok].")}
    ids = [{"id": 1}, {"id": "b"}, {}]
    answers = [client.post("/api/v1/rank", json=fields | named).json for named in ids]
    assert len(rankings) == 1
    assert answers == [answers[2] | named for named in ids]
    assert "id" not in answers[2]
    other = client.post("/api/v1/rank", json=fields | {"candidates": ["beech"]}).json
    assert [translation["text"] for translation in other["translations"]] == ["beech"]


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize(("path", "name"), [(DYNE, "panel"), (SANDEN, "found")])
def test_what_a_template_showed_is_freed_without_the_garbage_collector(ada, no_collector, path, name):
    shown = []

    def note(_app, template, context):
        shown.append(weakref.ref(context[name]))

    with template_rendered.connected_to(note):
        assert ada.get(path).status_code == 200
    assert [reference() for reference in shown] == [None]


def test_the_pair_from_before_a_change_is_freed_at_once(classroom, instance, no_collector):
    languages = classroom.extensions["languages"]
    before = weakref.ref(languages.pair("nn", "en"))
    (folder := instance / "languages" / "nn-en").mkdir(parents=True)
    write_dictionaries(folder / "own-words.sqlite", [(Source("Own"), [entry("hest", "NOUN", "steed")])])
    announce_change(instance)
    assert languages.pair("nn", "en").lexicon.word("hest", "NOUN").translations[0].text == "steed"
    assert before() is None
