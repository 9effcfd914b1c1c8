import re
import threading

import pytest
from helpers import entry, tiny_pair

from ordvis.lexicon.model import Link
from ordvis.nlp.segmentation import Span
from ordvis.pipeline import rank
from ordvis.ranking.click import Click
from webapp.annotation.tasks import all_tasks, questions_of
from webapp.library.texts import add_text, find_text
from webapp.reading import task_items
from webapp.reading.panel import panel_for

STORY = "Ho låg under dyna. Han kjøpte to dyner i går. Vi kastar ballen over taket. Zzyrk såg på."
FILLER = "Dei gjekk heim og åt middag saman med naboane sine.\n\n" * 50


def make(client, db, body=STORY, **form):
    text = add_text(db, 1, "Story", body, "nn", "en")
    running = set(threading.enumerate())
    response = client.post("/tasks", data={"text": text, "raters": 2, **form})
    join_new_threads(running)
    return client.get(response.location, follow_redirects=True) if response.location else response


def join_new_threads(running):
    for thread in set(threading.enumerate()) - running:
        thread.join()


def questions(db):
    return list(questions_of(db, all_tasks(db)[0]).values())


def words(db):
    return [q.item.passage[q.item.start : q.item.end] for q in questions(db)]


def place(word):
    return f"1:{STORY.index(word)}:{STORY.index(word) + len(word)}"


@pytest.mark.parametrize(
    "listed", ["dyne\nkaste", "DYNE, Kaste,", "\ufeff1. dyne\r\n\r\n2. kasta\r\n", "- dyna; “kaste”\tkaste"]
)
def test_a_lemma_list_finds_inflected_forms_however_it_is_typed(client, db, listed):
    make(client, db, way="lemmas", lemmas=listed, contexts=2)
    assert words(db) == ["dyna", "dyner", "kastar"]


@pytest.mark.parametrize("listed", ["skule", "skole"])
def test_variant_spellings_find_each_other(db, tmp_path, listed):
    variant = Link(word="skole", lemma="skule", pos="NOUN", how="variant")
    pair = tiny_pair(tmp_path, "nn", [entry("skule", "NOUN", "school"), variant])
    text = find_text(db, add_text(db, 1, "", "Her er ein skule. Der er ein skole.", "nn", "en"))
    found = task_items.Picker(db, pair, text).by_lemma(listed, 2).questions
    assert [q.item.passage[q.item.start : q.item.end] for q in found] == ["skule", "skole"]


def test_an_expression_can_be_listed(client, db):
    make(client, db, way="lemmas", lemmas="i går", contexts=1)
    assert words(db) == ["i går"]


def test_lemmas_that_gave_too_little_are_named(client, db):
    page = make(client, db, way="lemmas", lemmas="dyne, hest, kaste, Zzyrk", contexts=2).text
    assert "Not found in the text: hest." in page
    assert "fewer contexts than you asked for: kaste." in page
    assert "no dictionary translates them: Zzyrk." in page


def test_contexts_are_spread_over_the_text(client, db):
    body = "".join(f"Ho kjøpte dyne nummer {number}.\n\n{FILLER}" for number in range(9))
    make(client, db, body, way="lemmas", lemmas="dyne", contexts=3)
    assert [re.search(r"nummer (\d)", q.item.passage)[1] for q in questions(db)] == ["1", "4", "7"]


def test_a_clicked_word_is_the_readers_item_with_sorted_candidates(client, db, starter):
    page = make(client, db, way="picked", places=f"{place('dyna')} {place('Zzyrk')} {place('dyna')}").text
    start = STORY.index("dyna")
    showing = panel_for(db, 1, starter, Click(STORY, Span(start, start + 4)), "best").showing
    [question] = questions(db)
    assert (question.item, question.lemma) == (showing.item, "dyne")
    assert list(question.candidates) == sorted(showing.shown)
    assert "no dictionary translates them: Zzyrk" in page


def test_ordvis_picks_the_words_of_lowest_confidence(client, db, starter):
    make(client, db, way="unsure", count=100)
    everything = questions(db)
    starts = [(STORY.index(q.item.passage), q.item) for q in everything]
    clicks = [Click(STORY, Span(item.start, item.end).shifted(start)) for start, item in starts]
    results = [rank(starter, click) for click in clicks]
    # A word with no context in its sentence has no confidence, and goes by its winner's score.
    sureness = [result.confidence or result.translations[0].score for result in results]
    assert len(everything) > 2
    assert sureness == sorted(sureness)
    assert all(len(starter.lexicon.word(q.lemma, q.pos).senses) > 1 for q in everything)
    make(client, db, way="unsure", count=2)
    assert questions(db) == everything[:2]


def test_a_long_text_is_sampled_with_few_items_per_lemma(client, db, monkeypatch):
    ranked = []
    monkeypatch.setattr(task_items, "SAMPLED_WORDS", 20)
    monkeypatch.setattr(task_items, "rank", lambda *given: ranked.append(given) or rank(*given))
    make(client, db, "".join(f"Ho låg under dyna {n}.\n\n" for n in range(300)), way="unsure", count=10)
    assert len(ranked) == 20
    assert [q.lemma for q in questions(db)].count("dyne") == 2


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"way": "lemmas", "lemmas": " , ", "contexts": 1}, "List at least one lemma"),
        ({"way": "lemmas", "lemmas": "hest", "contexts": 1}, "Not found in the text: hest"),
        ({"way": "lemmas", "lemmas": "dyne", "contexts": "x"}, "Contexts per lemma must"),
        ({"way": "lemmas", "lemmas": ",".join("abcdefghijk"), "contexts": 50}, "550 items"),
        ({"way": "unsure", "count": 1, "raters": 0}, "Raters per item must"),
        ({"way": "picked", "places": ""}, "Click at least one word"),
        ({"way": "picked", "places": "9:0:2"}, "text no longer has"),
    ],
)
def test_a_bad_form_is_explained_and_kept(client, db, form, message):
    response = make(client, db, title="Week 3", **form)
    assert response.status_code == 400
    assert message in response.text
    assert 'value="Week 3"' in response.text
    assert all_tasks(db) == []


def test_the_same_form_twice_makes_one_task(client, db):
    for _ in range(2):
        make(client, db, way="lemmas", lemmas="dyne", contexts=1)
    assert len(all_tasks(db)) == 1


def test_only_the_owner_picks_from_a_text(client, db):
    db.execute("INSERT INTO people (id) VALUES (2)")
    text = add_text(db, 2, "Diary", STORY, "nn", "en")
    assert client.get(f"/tasks/pick/{text}/1").status_code == 404
    form = {"text": text, "raters": 1, "way": "unsure", "count": 1}
    assert client.post("/tasks", data=form).status_code == 404


def test_the_picking_page_offers_each_word_by_its_place(client, db):
    page = make(client, db, way="click").text
    assert f'data-place="{place("dyna")}">dyna<' in page


BOOK = f"{STORY}\n\n{FILLER * 5}"


@pytest.fixture
def held_job(client, db, monkeypatch):
    """A task from a book, sent twice and held at its first ranking. Gives its address and a way to go on."""
    reached, released, running = threading.Event(), threading.Event(), set(threading.enumerate())

    def held_rank(*given):
        reached.set()
        released.wait()
        return rank(*given)

    def release():
        released.set()
        join_new_threads(running)

    monkeypatch.setattr(task_items, "rank", held_rank)
    text = add_text(db, 1, "Book", BOOK, "nn", "en")
    form = {"text": text, "raters": 2, "way": "lemmas", "lemmas": "dyne, kaste, hest", "contexts": 1}
    [address] = {client.post("/tasks", data=form).location for _ in range(2)}
    assert reached.wait(60)
    yield address, release
    release()


def test_a_task_from_a_book_is_made_once_in_the_background(client, db, held_job):
    address, release = held_job
    assert '<progress max="3" value="0">' in client.get(address).text
    assert "Ranking the words" in client.get(f"/ui{address}").text
    release()
    assert (len(all_tasks(db)), words(db)) == (1, ["dyner", "kastar"])
    assert client.get(f"/ui{address}").headers["HX-Redirect"] == address
    page = client.get(address, follow_redirects=True).text
    assert "Made a task of 2 items. Not found in the text: hest." in page


def test_making_a_task_can_be_cancelled(client, db, held_job):
    address, release = held_job
    client.post(f"/ui{address}/cancel")
    release()
    assert "Cancelled." in client.get(address, follow_redirects=True).text
    assert all_tasks(db) == []


def test_a_form_that_fails_in_the_background_is_kept(client, db):
    page = make(client, db, BOOK, title="Week 3", way="lemmas", lemmas="hest", contexts=1).text
    assert "Not found in the text: hest" in page and 'value="Week 3"' in page and ">hest</textarea>" in page


@pytest.mark.parametrize(
    ("action", "fields"), [("delete", {}), ("items/1/remove", {}), ("state", {"state": "closed"})]
)
def test_a_change_to_a_task_is_safe_to_repeat(client, db, action, fields):
    make(client, db, way="lemmas", lemmas="dyne", contexts=2)
    states = []
    for _ in range(2):
        assert client.post(f"/tasks/1/{action}", data=fields, follow_redirects=True).status_code == 200
        states.append((all_tasks(db), list(db["task_items"].rows)))
    assert states[0] == states[1]
