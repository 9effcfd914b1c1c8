"""Synonyms in the panel, and their ratings on the way through the product."""

import html
import io
import re
import threading
import zipfile
from contextlib import closing

import pytest

from ordvis.evaluation.own_gold import score_rankers
from ordvis.resources.installed import Languages
from webapp.annotation.decisions import decide
from webapp.annotation.gold import gold_rows
from webapp.annotation.importing import import_ratings
from webapp.annotation.practice import practice_items
from webapp.annotation.ratings import Item, item_id
from webapp.annotation.raw import raw_rows
from webapp.annotation.tasks import all_tasks, questions_of
from webapp.reading import substitutes, task_items
from webapp.store.database import connect, migrate, writing
from webapp.views.reader import substitutes as view

TEXT = "Det var ein vakker dag, og Zzyrk var rett og slett glad."
ITEM = Item("nn", "nn", TEXT, 12, 18)


def panel(client, word="vakker", extra=""):
    start = TEXT.index(word)
    return client.get(f"/ui/texts/1/1/word?start={start}&end={start + len(word)}{extra}").text


def address(client, *where):
    found = re.search(r'class="other-words" data-url="([^"]+)"', panel(client, *where))
    return found and html.unescape(found[1])


def section(client, *where):
    return client.get(address(client, *where)).text


def listed(page):
    return re.findall(r'data-translation="([^"]+)"', page)


def card(page):
    return re.search(r'data-card="([^"]+)"', page)[1]


def rate(client, page, **ratings):
    for text, rating in ratings.items():
        fields = {"card": card(page), "translation": text, "rating": rating}
        assert client.post("/ui/ratings", data=fields).status_code == 204


@pytest.fixture
def teacher(member):
    teacher = member("Teacher", "teacher")
    teacher.post("/texts", data={"text": TEXT})
    teacher.post("/texts/1/assign")
    return teacher


@pytest.fixture
def learner(member, teacher):
    return member("Ada", "learner")


@pytest.fixture
def rated(teacher, learner):
    rate(teacher, section(teacher), flott="good", stygg="wrong")
    rate(learner, section(learner), flott="wrong", stygg="wrong")
    rate(teacher, panel(teacher), beautiful="good")


def test_the_section_lists_words_of_the_texts_language_with_their_credit(learner):
    page = section(learner)
    assert "flott" in listed(page)
    assert "vakker" not in listed(page)
    assert re.search(r'lang="nn"[^>]*>flott<', page)
    assert "model-written" in page


def test_the_translations_do_not_open_the_thesaurus(learner, monkeypatch):
    opened, pair = [], Languages.pair
    monkeypatch.setattr(Languages, "pair", lambda self, *codes: opened.append(codes) or pair(self, *codes))
    assert "beautiful" in listed(panel(learner))
    assert set(opened) == {("nn", "en")}


def test_only_the_easier_ones_are_marked_and_then_explained(learner, monkeypatch):
    monkeypatch.setattr(substitutes, "is_easier", lambda _, candidate: candidate.text == "flott")
    page = section(learner)
    assert [listed(row) for row in page.split("<li") if "tag easier" in row] == [["flott"]]
    assert "more common than “vakker”" in page


def test_with_no_easier_one_the_mark_is_not_explained(learner, monkeypatch):
    monkeypatch.setattr(substitutes, "is_easier", lambda *_: False)
    assert "easier" not in section(learner)


def test_a_rated_word_stays_in_sight_beyond_the_limit(learner, monkeypatch):
    first, *_, last = listed(section(learner))
    rate(learner, section(learner), **{last: "good"})
    monkeypatch.setattr(substitutes, "MOST_SHOWN", 1)
    assert listed(section(learner)) == [first, last]


@pytest.mark.parametrize("word", ["Zzyrk", "Det"])
def test_names_and_function_words_have_no_section(learner, word):
    assert address(learner, word) is None


def test_the_section_follows_the_lemma_that_the_reader_chose(learner):
    assert "flott" in listed(section(learner, "glad", "&lemma=vakker"))
    assert "No synonyms were found" in section(learner, "glad", "&lemma=qwxzy&pos=NOUN")


def test_every_part_of_an_expression_rates_the_same_item(learner, db):
    for word in ("rett", "slett"):
        rate(learner, section(learner, word), berre="good")
    assert [(row.text[row.start : row.end], row.lemma, row.ratings) for row in gold_rows(db)] == [
        ("rett og slett", "rett og slett", 1)
    ]


def test_synonyms_and_translations_keep_their_ratings_apart(learner):
    rate(learner, section(learner), ljuv="good")
    assert "ljuv" in listed(section(learner))
    assert "ljuv" not in listed(panel(learner))


def test_a_teachers_decisions_reorder_the_section_for_everyone(teacher, learner):
    first = listed(section(teacher))[0]
    for text, rating in [(first, "wrong"), ("ljuv", "good")]:
        fields = {"card": card(section(teacher)), "other": text, "rating": rating}
        assert teacher.post(address(teacher), data=fields).status_code == 200
    page = section(learner)
    assert (listed(page)[0], listed(page)[-1]) == ("ljuv", first)
    assert first not in re.search(r'data-glance="([^"]*)"', page)[1].split(", ")
    assert "Settled by the teacher" in page
    assert "Settled by the teacher" not in panel(learner)
    assert learner.post(address(learner), data=fields | {"card": card(page)}).status_code == 403


def test_a_private_text_gives_no_synonyms_to_others(teacher, learner):
    learner.post("/texts", data={"text": TEXT + " Privat."})
    url = address(learner).replace("/texts/1/", "/texts/2/")
    assert (learner.get(url).status_code, teacher.get(url).status_code) == (200, 404)


def test_a_busy_server_says_when_to_ask_again_and_an_error_frees_its_turn(learner, monkeypatch):
    monkeypatch.setattr(view, "_request_slots", threading.BoundedSemaphore(1))
    url = address(learner)
    with view._request_slots:
        busy = learner.get(url)
    assert (busy.status_code, busy.headers["Retry-After"]) == (202, "1")
    assert learner.get(url.replace("start=12", "start=999")).status_code == 400
    assert learner.get(url).status_code == 200


def test_practice_asks_about_translations_only(teacher, db):
    with writing(db):
        items = [item_id(db, item) for item in (ITEM, Item("nn", "en", TEXT, 12, 18))]
    for item in items:
        decide(db, teacher.person, item, "a", "good")
        decide(db, teacher.person, item, "b", "wrong")
    assert list(practice_items(db)) == items[1:]


def test_the_review_tells_synonyms_apart(teacher, rated):
    assert "include the ratings of synonyms" in teacher.get("/review").text
    filtered = teacher.get("/review?pair=nn-nn").text
    assert "include the ratings of synonyms" not in filtered
    assert re.search(r'value="nn-nn" selected>Norwegian Nynorsk synonyms<', filtered)
    assert '<span class="tag">synonym</span>' in teacher.get("/review/conflicts?pair=nn-nn").text
    assert "no conflicts" in teacher.get("/review/conflicts?pair=nn-en").text
    assert teacher.get("/ratings").text.count('<span class="tag">synonym</span>') == 2


def test_synonyms_are_exported_as_a_pair_of_their_own(teacher, rated, ordvis):
    rows = ordvis("export", "--format", "jsonl", "--pair", "nn-nn").lines()
    assert [(row["target"], row["translation"], row["score"]) for row in rows] == [
        ("nn", "flott", 0.5),
        ("nn", "stygg", 0.0),
    ]
    archive = zipfile.ZipFile(io.BytesIO(teacher.get("/ratings/gold?format=semeval").data))
    assert archive.read("nn-nn.gold") == b"vakker.a 1 :: flott 50;\n"
    assert archive.read("nn-en.gold") == b"vakker.a 1 :: beautiful 100;\n"
    data_card = archive.read("README.md").decode()
    assert "- nn-nn: Shared translations (model-written)" in data_card
    assert "are synonyms" in data_card
    assert "are synonyms" not in teacher.get("/ratings/gold?format=card&pair=nn-en").text


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_raw_ratings_of_synonyms_survive_a_round_trip(teacher, rated, db, instance, tmp_path, kind):
    migrate(tmp_path / "other")
    with closing(connect(tmp_path / "other")) as other:
        data = teacher.get(f"/ratings/raw?format={kind}").data
        import_ratings(other, Languages(instance), data, f"raw.{kind}")
        assert raw_rows(other) == raw_rows(db)


def test_imported_synonyms_get_their_lemma_from_the_tagger(db, instance):
    sheet = "annotator,native,source,target,text,start,end,translation,rating\n"
    sheet += "Ada,yes,nn,nn,Dei snakka lenge.,4,10,prate,good\nAda,no,qaa,qaa,Abc def.,0,3,ghi,good\n"
    import_ratings(db, Languages(instance), sheet.encode(), "own.csv")
    assert [(row.lemma, row.pos) for row in gold_rows(db)] == [("snakke", "VERB"), ("abc", "X")]


def test_the_rankers_are_scored_on_synonyms_too(rated, db, instance):
    scores = score_rankers(Languages(instance), gold_rows(db), lambda *_: None)
    assert [(each.target, each.scored.items) for each in scores] == [("en", 1), ("nn", 1)]


@pytest.mark.parametrize(
    "way",
    [
        {"way": "lemmas", "lemmas": "vakker, zzyrk", "contexts": 1},
        {"way": "picked", "places": "1:12:18 1:27:32"},
    ],
)
def test_a_task_on_synonyms_asks_about_the_item_that_the_reader_rates(teacher, db, way):
    fields = {"text": 1, "raters": 1, "kind": "synonyms", **way}
    made = teacher.post("/tasks", data=fields, follow_redirects=True).text
    assert "no synonyms were found: zzyrk" in made.lower()
    [question] = questions_of(db, all_tasks(db)[0]).values()
    shown = section(teacher)
    assert question.item == ITEM
    assert ITEM.digest.hex() in shown
    assert list(question.candidates) == sorted(listed(shown)[: task_items.MOST_SYNONYMS])
    queue = teacher.get("/tasks/1/rate", follow_redirects=True).text
    assert "stand in for the marked one" in queue
    assert "Does each translation" not in queue


def test_the_kind_of_task_is_kept_on_the_way_to_picking_words(teacher):
    fields = {"text": 1, "raters": 1, "kind": "synonyms", "way": "click"}
    assert 'value="synonyms" selected' in teacher.post("/tasks", data=fields, follow_redirects=True).text


def test_ordvis_picks_only_words_that_have_synonyms(teacher, db):
    teacher.post("/texts", data={"text": "Ho sat på ein stol og såg på den store, fine båten."})
    teacher.post("/tasks", data={"text": 2, "raters": 1, "kind": "synonyms", "way": "unsure", "count": 5})
    questions = questions_of(db, all_tasks(db)[0]).values()
    assert {(question.item.target, bool(question.candidates)) for question in questions} == {("nn", True)}
