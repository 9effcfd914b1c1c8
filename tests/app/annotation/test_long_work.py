"""Work that stands aside for clicks gives the same results as it would in their way."""

import io
import threading
from contextlib import closing

import pytest
from rated import store

from webapp.annotation import background_work, downloads
from webapp.annotation.gold import GoldChoice, first_gold_rows, gold_rows
from webapp.annotation.ratings import Item, item_id, item_ids
from webapp.annotation.raw import raw_file, raw_rows
from webapp.jobs.traffic import Traffic
from webapp.store.database import connect, writing
from webapp.store.rows import insert_rows
from webapp.views.reader import substitutes

HEADER = "annotator,native,source,target,text,start,end,translation,rating,lemma,pos\n"


@pytest.fixture
def rated(db):
    store(db, "ggawwu", "gaaw-g", "wgu-wg")
    return db


def test_a_child_process_exports_what_the_server_would(client, rated, monkeypatch):
    paths = ["/ratings/raw", "/ratings/gold?format=card&gold=all&reader=no"]
    here = [client.get(path).data for path in paths]
    monkeypatch.setattr(background_work, "MANY_RATINGS", 0)
    # The child does not see this, so it must be the child that answers.
    monkeypatch.setattr(downloads, "_csv", None)
    assert [client.get(path).data for path in paths] == here


def test_a_child_process_imports_a_file_or_names_its_fault(client, db, monkeypatch):
    monkeypatch.setattr(background_work, "MANY_RATINGS", 0)

    def upload(rating):
        sheet = f"{HEADER}Kari,yes,nn,en,Ei dyne,3,7,duvet,{rating},dyne,NOUN\n"
        sent = {"file": (io.BytesIO(sheet.encode()), "class.csv")}
        return client.post("/ratings/import", data=sent, follow_redirects=True).text

    assert "class.csv, line 2: rating is “fine”" in upload("fine")
    assert "1 added" in upload("good")
    assert db.execute("SELECT translation, rating FROM ratings").fetchall() == [("duvet", "good")]


def test_a_download_in_pieces_is_the_whole_file(client, rated, monkeypatch):
    monkeypatch.setattr(downloads, "_ROWS_A_PIECE", 3)
    answer = client.get("/ratings/raw")
    assert answer.data == b"\xef\xbb\xbf" + raw_file(raw_rows(rated), as_xlsx=False)
    assert answer.content_length == len(answer.data)


@pytest.mark.parametrize("least", [1, 3, 4])
def test_the_preview_is_the_start_of_the_gold_set(rated, least):
    whole = list(gold_rows(rated, min_raters=least))
    assert first_gold_rows(rated, GoldChoice(min_raters=least), 3) == (len(whole), whole[:3])


def test_many_rows_are_inserted_in_order_and_unchanged(db):
    rows = [(number, f"{{}} ?\0'{number}") for number in range(1_201)]
    db.execute("CREATE TABLE some (number, text)")
    insert_rows(db, "INSERT INTO some VALUES {}", iter(rows))
    assert db.execute("SELECT * FROM some ORDER BY rowid").fetchall() == rows


def test_items_stored_together_get_the_ids_that_they_have_alone(instance, db):
    items = [Item("nn", "en", f"dyne {number}", 0, 4) for number in range(1_100)]
    with closing(connect(instance)) as other, writing(other):
        item_id(other, items[7])
    with writing(db):
        assert item_ids(db, items * 2) == {item: item_id(db, item) for item in items}
    assert db["items"].count == len(items)


def test_long_work_waits_for_other_requests_but_not_for_its_own():
    traffic, entered, may_leave = Traffic(), threading.Event(), threading.Event()

    def request():
        traffic.enter()
        entered.set()
        may_leave.wait()
        traffic.leave()

    traffic.enter()
    assert traffic.wait_until_quiet(0)
    threading.Thread(target=request, daemon=True).start()
    entered.wait()
    assert not traffic.wait_until_quiet(0)
    may_leave.set()
    assert traffic.wait_until_quiet(60)


def test_synonyms_are_put_off_while_a_click_is_waiting(app, client, monkeypatch):
    monkeypatch.setattr(substitutes, "_WAIT_SECONDS", 0)
    client.post("/texts", data={"text": "Ein vakker dag.", "pair": "nn-en"})
    path = "/ui/texts/1/1/substitutes?start=4&end=10"
    assert client.get("/ui/texts/1/1/substitutes?start=11&end=14").status_code == 200
    clicking = threading.Thread(target=app.extensions["traffic"].enter)
    clicking.start()
    clicking.join()
    assert client.get(path).status_code == 202
