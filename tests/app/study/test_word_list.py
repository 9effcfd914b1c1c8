import io
import json
import re
import sqlite3
import threading
import time
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from webapp import limits
from webapp.study import cards
from webapp.study.listing import matching_words, recent_days
from webapp.study.vocabulary import find_word, save_word, statuses

NOON = datetime(2030, 5, 6, 12).astimezone()
LUTE = "term,parent,translation,language,tags,added,status,link_status,pronunciation\n"


def save(db, lemma="dyne", person=1, **more):
    word = {"source": "nn", "target": "en", "headword": lemma, "lemma": lemma, "translation": "duvet"}
    return save_word(db, person, **word | more)


def upload(client, data, **form):
    data = data.encode() if isinstance(data, str) else data
    answer = client.post("/ui/words/import", data={"file": (io.BytesIO(data), "words.csv"), **form})
    while "<progress" in answer.text:
        time.sleep(0.05)
        answer = client.get("/ui/words/import")
    return answer


def listed(db, columns="lemma, headword, translation, status"):
    return db.execute(f"SELECT {columns} FROM vocabulary ORDER BY id").fetchall()


def test_search_ignores_case_beyond_ascii_and_takes_signs_literally(db):
    year, door = save(db, "år"), save(db, "Tür", source="de", status="known", note="100% Øving")
    assert matching_words(db, 1, "ÅR") == matching_words(db, 1, "a\u030a") == [year]
    assert matching_words(db, 1, "TÜ") == matching_words(db, 1, "øv") == matching_words(db, 1, "%") == [door]
    assert matching_words(db, 1, "DUVET") == [door, year]
    assert matching_words(db, 1, status="known") == matching_words(db, 1, source="de") == [door]


def test_the_list_is_paged_and_an_edit_returns_to_its_place(client, db):
    assert "no words yet" in client.get("/words").text
    first, *_ = [save(db, f"ord{n}", sentence="Ei <b> dyne", start=7, end=11) for n in range(51)]
    page = client.get("/words?page=99").text
    assert re.findall(r'id="word-(\d+)"', page) == [str(first)]
    assert "Ei &lt;b&gt; <mark>dyne</mark>" in page
    answer = client.post(f"/words/{first}?q=ord&page=2", data={"status": "known", "note": "soft"})
    assert answer.location == f"/words?q=ord&page=2#word-{first}"
    assert listed(db, "status, note")[0] == ("known", "soft")
    client.post(f"/words/{first}/delete")
    assert find_word(db, 1, first) is None


def test_words_are_private(member, db):
    teacher, pupil = member("Teacher", "teacher"), member("Pupil", "learner")
    word = save(db, person=pupil.person)
    for path in ("/words", "/words/cards", "/words/export.csv"):
        assert ("dyne" in pupil.get(path).text, "dyne" in teacher.get(path).text) == (True, False)
    for path in (f"/words/{word}", f"/words/{word}/delete", f"/words/cards/{word}"):
        assert teacher.post(path, data={"grade": "known"}).status_code == 404


def test_an_answer_sent_twice_counts_once(client, db):
    word = save(db)
    for _ in range(2):
        client.post(f"/words/cards/{word}", data={"grade": "3", "seen": "0"})
    assert cards.times_reviewed(db, word) == 1
    assert "The next card is due in 10 minutes." in client.get("/words/cards").text
    client.post(f"/words/cards/{word}", data={"grade": "known"})
    assert listed(db, "status") == [("known",)]


def test_deleting_twice_is_no_error_and_neither_is_answering_a_deleted_card(client, db):
    listed_word, in_panel = save(db), save(db, "hus")
    for _ in range(2):
        assert client.post(f"/words/{listed_word}/delete").status_code == 303
        assert client.post("/ui/senses/remove", data={"id": in_panel}).status_code == 200
    assert client.post(f"/words/cards/{in_panel}", data={"grade": "3", "seen": "0"}).status_code == 303
    assert listed(db) == []


def test_saving_a_sense_of_a_known_word_lists_it_once(db):
    save(db, translation="", status="known")
    save(db)
    assert listed(db) == [("dyne", "dyne", "duvet", "learning")]


def test_a_note_on_the_whole_word_stays_and_shares_the_status_of_its_sense(client, db):
    whole, sense = save(db, translation="", status="known", note="soft"), save(db)
    assert listed(db, "note, status") == [("soft", "learning"), ("", "learning")]
    for word, status in ((sense, "known"), (whole, "ignored")):
        client.post(f"/words/{word}", data={"status": status})
        assert listed(db, "note, status") == [("soft", status), ("", status)]


def test_a_card_comes_back_after_the_interval_on_its_button(db):
    word = save(db)
    save(db, "hus", translation="")
    save(db, "bil", status="known")
    interval = cards.intervals(db, 1, word, NOON)[4]
    cards.review(db, 1, word, 4, 0, NOON)
    assert interval > timedelta(1)
    assert cards.due_words(db, 1, NOON + interval - timedelta(seconds=1)) == []
    assert cards.due_words(db, 1, NOON + interval) == [word]


def test_new_cards_past_the_daily_cap_wait_for_tomorrow(db):
    words = [save(db, f"ord{n}") for n in range(cards.NEW_CARDS_A_DAY + 1)]
    for word in cards.due_words(db, 1, NOON):
        cards.review(db, 1, word, 4, 0, NOON)
    assert cards.due_words(db, 1, NOON) == []
    assert cards.next_due(db, 1, NOON) == NOON + timedelta(hours=12)
    assert cards.due_words(db, 1, NOON + timedelta(1)) == words[:1]


def test_the_chart_counts_each_day(db):
    today = datetime.now(UTC).date()
    for page, day in enumerate((today, today, today - timedelta(29), today - timedelta(30))):
        db.execute("INSERT INTO pages_read VALUES (1, ?, 1, ?, 100)", [str(day), page])
    save(db, status="known")
    save(db, status="known", translation="dune")
    days = recent_days(db, 1, today)
    assert [day[1:] for day in days] == [(100, 0), *[(0, 0)] * 28, (200, 1)]


def anki_notes(client):
    collection = sqlite3.connect(":memory:")
    package = zipfile.ZipFile(io.BytesIO(client.get("/words/export.apkg").data))
    collection.deserialize(package.read("collection.anki2"))
    [note] = collection.execute("SELECT guid, mid, did, flds FROM notes JOIN cards ON nid = notes.id")
    collection.close()
    return note[:3], note[3].split("\x1f")


def test_a_second_anki_export_has_the_same_ids_and_the_new_text(client, db):
    assert "no cards to export" in client.get("/words/export.apkg").text
    word = save(db, sentence="<i> dyna", start=4, end=8)
    ids, fields = anki_notes(client)
    assert ids == (find_word(db, 1, word).guid, 1_730_482_911, 1_482_067_353)
    assert fields[:3] == ["dyne", "&lt;i&gt; <b>dyna</b>", "duvet"]
    save(db, note="a & b")
    assert anki_notes(client) == (ids, [*fields[:4], "a &amp; b", "nn", "en"])


def anki_times(client):
    """When each note and the note type last changed. Anki imports only what is newer than its own copy."""
    package = zipfile.ZipFile(io.BytesIO(client.get("/words/export.apkg").data))
    with closing(sqlite3.connect(":memory:")) as collection:
        collection.deserialize(package.read("collection.anki2"))
        [model] = json.loads(collection.execute("SELECT models FROM col").fetchone()[0]).values()
        return dict(collection.execute("SELECT sfld, mod FROM notes")) | {"type": model["mod"]}


def test_only_a_note_that_was_edited_is_newer_in_the_next_anki_export(client, db):
    words = {lemma: save(db, lemma, sentence="Ei dyne") for lemma in ("same", "noted", "moved")}
    db.execute("UPDATE vocabulary SET created_at = '2025-01-01T00:00:00+00:00'")
    before = anki_times(client)
    assert before["same"] == 1_735_689_600 > before["type"]
    save(db, "same", sentence="Ei dyne")
    cards.review(db, 1, words["same"], 3, 0, NOON)
    client.post(f"/words/{words['same']}", data={"status": "learning", "note": ""})
    client.post(f"/words/{words['noted']}", data={"note": "soft"})
    save(db, "moved", sentence="To dyner")
    assert {key for key, changed in anki_times(client).items() if changed > before[key]} == {"noted", "moved"}


def test_csv_round_trips_with_the_schedule_and_a_second_import_adds_nothing(client, db):
    word = save(db, note='=1+1\n"så"; ja', sentence="- Ei dyne", start=5, end=9, pos="NOUN", gloss="bed")
    cards.review(db, 1, word, 3, 0, datetime.now(UTC))
    save(db, "Tür", source="de", translation="", status="known")
    before = [row[1:] for row in listed(db, "*")]
    data = client.get("/words/export.csv").data
    assert data.startswith(b"\xef\xbb\xbf")
    assert b"'=1+1" in data
    db.execute("DELETE FROM vocabulary")
    for _ in range(2):
        assert upload(client, data).status_code == 204
        assert [row[1:] for row in listed(db, "*")] == before


def test_a_table_as_a_spreadsheet_saves_it(client, db):
    text = "Mine ord\r\n\r\nSource;Target;Lemma;Translation;Status\r\nNN;English;åra;years;Known\r\n;;;;\r\n"
    upload(client, text.encode("utf-16"))
    assert listed(db, "source, target, lemma, status") == [("nn", "en", "åra", "known")]


@pytest.mark.parametrize("row", ["nn,en,bil,soon,", "nn,en,,,", "?,en,bil,,", "nn,en,bil,,{}"])
def test_a_bad_row_is_named_and_nothing_is_imported(client, db, row):
    answer = upload(client, f"source,target,lemma,status,card\nnn,en,hus,,\n{row}\n")
    assert (answer.status_code, "words.csv, line 3" in answer.text, listed(db)) == (400, True, [])


def test_a_file_past_the_limit_is_refused(client, monkeypatch):
    monkeypatch.setattr(limits, "WORDS_FILE_BYTES", 10)
    assert "is larger than" in upload(client, "source,target,lemma\n").text


@pytest.fixture
def in_oslo(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("The time zone cannot be set here.")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        yield
    time.tzset()


def test_lute_terms_keep_their_status_and_follow_their_parents(client, db, in_oslo):
    rows = [
        "gehen,,to go,German,verb;;A1,2024-03-01 10:00:00,3,,",
        "ging,gehen,,German,,,1,y,",
        "zu\u200b \u200bHause,,at home,German,,,99,,",
        "Anna,,,German,,,98,,",
        "Tür,,,German,,,0,,",
    ]
    for _ in range(2):
        upload(client, LUTE + "\n".join(rows), target="en")
        assert listed(db) == [
            ("gehen", "gehen", "to go", "learning"),
            ("zu Hause", "zu Hause", "at home", "known"),
            ("Anna", "Anna", "", "ignored"),
        ]
    assert listed(db, "source, note, created_at")[0] == ("de", "verb, A1", "2024-03-01T09:00:00+00:00")


def test_a_long_lute_translation_is_kept_whole_as_the_gloss(client, db):
    entry = "to go, " * 60 + "to walk"
    upload(client, LUTE + f'gehen,,"{entry}",German,,,1,,')
    [(translation, gloss)] = listed(db, "translation, gloss")
    assert (translation, gloss) == (entry[:299] + "…", entry)


def test_an_unclear_lute_language_is_asked_for_and_the_tagger_finds_the_headword(client, db):
    data = LUTE + "huset,,the house,Norwegian,,,5,,"
    assert "Which language is “Norwegian”?" in upload(client, data).text
    assert listed(db) == []
    upload(client, data, name="Norwegian", code="nn")
    assert statuses(db, 1, "nn", ["hus"]) == {"hus": "known"}


def test_lute_terms_bring_their_fields_to_saved_words_and_every_row_is_reported(client, db):
    german = {"source": "de", "note": ""}
    save(db, "gehen", **german | {"translation": "go", "gloss": "on foot", "note": "mine"})
    save(db, "Haus", **german, translation="house")
    save(db, "Hund", **german, translation="dog")
    rows = [
        "ging,gehen,,German,past,,2,,ɡɪŋ",
        "geht,gehen,,German,,,99,y,",
        "gehen,,go,German,verb;;A1,,99,,ˈɡeːən",
        "Haus,,,German,,,98,,",
        "Hund,,dog,German,,,1,,",
        "Haustür,Haus;;Tür,front door,German,,,1,,",
        "sein,,,German,,,99,,",
        "war,sein,was,German,,,1,,",
        "Tür,,,German,,,0,,",
    ]
    reports = [
        "Words added: 4. Saved words that got a new status or note: 2. "
        "Rows that were in your list already: 1.",
        "Words added: 0. Rows that were in your list already: 7.",
    ]
    rest = (
        "Inflected forms that were merged into their headword’s entry: 1. "
        "Terms left out because they have no status in Lute: 1."
    )
    for report in reports:
        upload(client, LUTE + "\n".join(rows))
        assert f"{report} {rest}" in client.get("/words").text
        assert sorted(listed(db, "lemma, translation, status, note")) == [
            ("Haus", "house", "ignored", ""),
            ("Haustür", "front door", "learning", "Haus + Tür"),
            ("Hund", "dog", "learning", ""),
            ("gehen", "go", "known", "mine · ˈɡeːən · verb, A1"),
            ("ging", "", "learning", "ɡɪŋ · past"),
            ("sein", "", "known", ""),
            ("war", "was", "learning", ""),
        ]


@pytest.mark.parametrize(
    ("code", "language", "entries", "headwords"),
    [
        ("fr", "French", "être\tbe\tverb\nété\tsummer\tnoun\n", {"été": "été", "étaient": "être"}),
        ("es", "Spanish", "yo\tI\tpronoun\nél\the\tpronoun\n", {"me": "me", "lo": "lo"}),
    ],
)
def test_a_term_is_filed_under_another_word_only_as_its_inflection(
    client, db, ordvis, tmp_path, code, language, entries, headwords
):
    (tmp_path / "own.tsv").write_text("word\ttranslation\tpos\n" + entries, "utf-8")
    assert ordvis("dictionary", "import", tmp_path / "own.tsv", "--from", code, "--to", "en").exit_code == 0
    upload(client, LUTE + "".join(f"{term},,meaning,{language},,,1,,\n" for term in headwords))
    assert dict(listed(db, "lemma, headword")) == headwords


def test_a_long_import_shows_progress_runs_once_and_can_be_cancelled(client, db, monkeypatch):
    may_go_on = threading.Event()
    monkeypatch.setattr("webapp.views.study.word_import._WAIT_SECONDS", 0)
    monkeypatch.setattr("webapp.study.importing.with_headword", lambda word, *_: may_go_on.wait() and word)

    def send():
        file = io.BytesIO(b"source,target,lemma,headword\nnn,en,hus,hus\nnn,en,bil,bil\n")
        return client.post("/ui/words/import", data={"file": (file, "words.csv")}).text

    assert "<progress" in send()
    assert "still running" in send()
    assert "<progress" in client.get("/words/import").text
    client.post("/ui/words/import/cancel")
    may_go_on.set()
    while "<progress" in (answer := client.get("/ui/words/import").text):
        time.sleep(0.05)
    assert ("Cancelled." in answer, listed(db)) == (True, [])


@pytest.mark.parametrize(
    ("added", "stored"), [("25.03.2024 10:00", "2024-03-25T09:00:00+00:00"), ("3/4/2024", None)]
)
def test_a_date_that_a_spreadsheet_rewrote_is_read_or_reported(client, db, in_oslo, added, stored):
    upload(client, LUTE + f"gehen,,to go,German,,{added},1,,")
    [(created,)] = listed(db, "created_at")
    assert (created if created.startswith("2024") else None) == stored
    assert ("were unclear: 1." in client.get("/words").text) == (stored is None)


def test_the_person_can_name_the_encoding(client, db):
    upload(client, "source,target,lemma\npl,en,żółć\n".encode("cp1250"), encoding="cp1250")
    assert listed(db, "lemma") == [("żółć",)]
