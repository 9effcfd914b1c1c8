import threading
from types import SimpleNamespace

import pytest
from concept_encoder import ConceptEncoder

from ordvis.nlp.analyser import Analyser
from ordvis.nlp.morphology import Morphology
from ordvis.resources.installed import Languages
from webapp.jobs import traffic
from webapp.jobs.traffic import Traffic
from webapp.reading import panel

ENCODER = ConceptEncoder({"bok": "book"})
PAGES = [
    sentence * 80 + "\n\n"
    for sentence in ("Ho las ei god bok. ", "Han såg ein stor elg. ", "Dei kom til ei gammal bru. ")
]


@pytest.fixture
def no_prefetching():
    """Takes the place of the fixture that turns prefetching off."""


def calls_of(monkeypatch, owner, name):
    """The method's calls, on objects that are made from now on."""
    calls, method = [], getattr(owner, name)

    def recorded(self, text):
        calls.append(text)
        return method(self, text)

    monkeypatch.setattr(owner, name, recorded)
    return calls


def test_a_pause_prepares_the_next_page_and_the_spellings_of_the_whole_book(app, client, monkeypatch):
    pause = threading.Event()
    tagged, looked_up = calls_of(monkeypatch, Analyser, "_tag"), calls_of(monkeypatch, Morphology, "_of")
    prefetcher = app.extensions["prefetcher"]
    monkeypatch.setattr(prefetcher, "_wait_until_idle", pause.wait)
    client.post("/texts", data={"text": "".join(PAGES), "pair": "nn-en"})
    assert "Page 1 of 3" in client.get("/texts/1").text
    pair, thread = app.extensions["languages"].pair("nn", "en"), prefetcher.thread
    pause.set()
    thread.join()

    def misses():
        return len(tagged), len(looked_up)

    sentences, spellings = misses()
    list(pair.analyser.tokens(PAGES[1]))
    assert misses() == (sentences, spellings)
    list(pair.analyser.tokens(PAGES[2]))
    assert misses() == (sentences + 1, spellings)
    assert prefetcher.thread is None


@pytest.mark.parametrize("encoder", [None, ENCODER])
def test_a_pause_prepares_the_open_pages_panels(app, client, monkeypatch, encoder):
    pause, prefetcher = threading.Event(), app.extensions["prefetcher"]
    monkeypatch.setattr(prefetcher, "_wait_until_idle", pause.wait)
    monkeypatch.setattr(Languages, "shared_encoder", lambda _: encoder)
    client.post("/texts", data={"text": "Ho las ei god bok.", "pair": "nn-en"})
    client.get("/texts/1")
    thread = prefetcher.thread
    pause.set()
    thread.join()
    monkeypatch.setattr(panel, "rank", None)
    assert 'data-translation="book"' in client.get("/ui/texts/1/1/word?start=14&end=17&ranker=best").text


def test_panels_are_prepared_for_the_first_few_readers_only(app, monkeypatch):
    prefetcher, added = app.extensions["prefetcher"], []
    monkeypatch.setattr(prefetcher, "add", lambda person, _work: added.append(person))
    for person in (1, 2, 1, 3, 4, 1):
        prefetcher.add_panels(person, iter(()))
    assert added == [1, 2, 1, 3]


def test_queued_panels_are_given_up_when_more_readers_come(app, monkeypatch):
    prefetcher, queued = app.extensions["prefetcher"], {}
    monkeypatch.setattr(prefetcher, "add", queued.__setitem__)
    for person in (1, 2, 3):
        prefetcher.add_panels(person, iter("abc"))
    assert next(queued[1]) == "a"
    prefetcher.add_panels(4, iter("abc"))
    assert list(queued[1]) == list(queued[3]) == []


def test_a_pause_begins_only_after_the_last_request_has_left(monkeypatch):
    watcher, naps = Traffic(), []
    monkeypatch.setattr(traffic, "_PAUSE_SECONDS", 0)

    def nap(_seconds):
        naps.append(1)
        watcher.leave()

    watcher.enter()
    with monkeypatch.context() as patch:
        patch.setattr(traffic, "time", type("Clock", (), {"sleep": nap, "monotonic": lambda: 1.0}))
        watcher.wait_until_idle()
    assert naps == [1]


def test_overlapping_requests_make_the_server_busy_for_a_while_and_successive_ones_do_not(monkeypatch):
    watcher, clock = Traffic(), SimpleNamespace(monotonic=lambda: 100.0)
    monkeypatch.setattr(traffic, "time", clock)

    def ask_often():
        for _ in range(50):
            watcher.enter()
            watcher.leave()

    ask_often()
    assert not watcher.is_busy()
    watcher.enter()
    other = threading.Thread(target=ask_often)
    other.start()
    other.join()
    assert watcher.is_busy()
    clock.monotonic = lambda: 103.0
    assert not watcher.is_busy()


def test_one_panel_is_prepared_however_many_are_reading(app, client, monkeypatch):
    pause, prefetcher = threading.Event(), app.extensions["prefetcher"]
    monkeypatch.setattr(prefetcher, "_wait_until_idle", pause.wait)
    monkeypatch.setattr(prefetcher, "_has_few_readers", lambda: False)
    ranked, rank = [], panel.rank
    monkeypatch.setattr(panel, "rank", lambda *given: ranked.append(given[1].span) or rank(*given))
    client.post("/texts", data={"text": "Ho las ei god bok.", "pair": "nn-en"})
    client.get("/texts/1")
    thread = prefetcher.thread
    pause.set()
    thread.join()
    assert ranked == [(0, 2)]
