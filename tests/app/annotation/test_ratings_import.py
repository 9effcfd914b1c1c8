import csv
import io
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ordvis import limits as engine_limits
from ordvis.resources.installed import Languages
from ordvis.spreadsheets.sheets import xlsx_bytes
from webapp import limits
from webapp.accounts.people import native_languages, set_native_languages
from webapp.annotation.importing import import_ratings
from webapp.annotation.ratings import RATINGS, Item, Showing, rate
from webapp.annotation.raw import raw_file, raw_rows
from webapp.annotation.tasks import Question, create_task
from webapp.store.database import connect, migrate

HEADER = "annotator,native,source,target,text,start,end,translation,rating\n"
ROW = "Åse,yes,nn,en,Under dyna på øya.,6,10,duvet,good\n"
CLEAN = HEADER + ROW + "Bo,no,nn,en,Under dyna på øya.,6,10,dune,unknown\n"


@pytest.fixture
def load(ordvis, tmp_path):
    def run(data):
        (tmp_path / "sheet").write_bytes(data if isinstance(data, bytes) else data.encode())
        return ordvis("ratings", "import", tmp_path / "sheet")

    return run


@pytest.fixture
def stored(ordvis):
    def read(*columns):
        text = ordvis("ratings", "export", "--names").stdout_bytes.decode()
        return [tuple(row[c] for c in columns) for row in csv.DictReader(io.StringIO(text, newline=""))]

    return read


def as_xlsx(text):
    rows = [[int(c) if c.isdigit() else c for c in row] for row in csv.reader(io.StringIO(text))]
    return xlsx_bytes({"Notes": (["x"], []), "Sheet": (["Class 9", *"bcdefghi"], rows)})


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        ("Class 9\n\n" + CLEAN.replace("\n", "\n,,\n")).encode("utf-8-sig"),
        HEADER.upper() + CLEAN.removeprefix(HEADER).replace("yes", "JA").replace("unknown", "Don’t know"),
        CLEAN.replace("6,10", "6.0,10.0").replace(",no,", ",FALSE,").replace("good", " Good "),
        "".join(",".join(["note", *line.split(",")[::-1]]) + "\n" for line in CLEAN.splitlines()),
        as_xlsx(CLEAN),
    ],
    ids=range(8),
)
def test_a_sheet_reads_the_same_however_it_was_saved(load, stored, saved):
    assert "2 added" in load(saved).stdout
    assert stored("annotator", "native", "text", "start", "translation", "rating", "lemma", "pos") == [
        ("Bo", "no", "Under dyna på øya.", "6", "dune", "unknown", "dyne", "NOUN"),
        ("Åse", "yes", "Under dyna på øya.", "6", "duvet", "good", "dyne", "NOUN"),
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (ROW.replace("good", "fine"), "line 4: rating is “fine”"),
        (ROW.replace("yes", "maybe"), "line 4: native is “maybe”"),
        (ROW.replace("6,10", "7,10"), "line 4: “start” and “end” mark “yna”"),
        (ROW.replace("6,10", "6,99"), "line 4: “start” and “end” must mark a part"),
        (ROW.replace("6,10", "6.5,10"), "line 4: “start” and “end” must be whole"),
        (ROW.replace("duvet", ""), "line 4: The value of “translation” is missing"),
        (ROW.replace("duvet", "a,b"), "line 4 is not CSV"),
        (
            ROW.replace("Åse", "ÅSE").replace("good", "wrong"),
            "line 4: ÅSE rates “duvet” differently on line 2",
        ),
        (ROW.replace("yes", "no"), "line 4: this line and line 2 disagree"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(load, db, row, message):
    result = load(CLEAN + row)
    assert result.exit_code == 1 and message in result.stderr
    assert [db.table(name).count for name in ("ratings", "items", "people", "native_languages")] == [
        0,
        0,
        1,
        0,
    ]


def test_files_that_cannot_be_read_say_why(load, monkeypatch):
    assert "lacks native" in load(CLEAN.replace("native", "x")).stderr
    assert "damaged" in load(as_xlsx(CLEAN)[:200]).stderr
    assert "line 5: rating" in load(as_xlsx(CLEAN + ROW.replace("good", "x"))).stderr
    monkeypatch.setattr(limits, "RATINGS_FILE_BYTES", 10)
    assert "larger than" in load(CLEAN).stderr


def test_importing_twice_or_ones_own_export_adds_nothing(load, ordvis, db):
    load(CLEAN)
    exported = ordvis("ratings", "export").stdout_bytes
    assert "Åse".encode() not in exported
    for again in (CLEAN, exported, ordvis("ratings", "export", "--names").stdout_bytes):
        assert "0 added, 0 changed, 2 unchanged" in load(again).stdout
    assert (ordvis("ratings", "export").stdout_bytes, db.table("people").count) == (exported, 3)


@pytest.mark.parametrize(("time", "kept"), [("2020-05-01", "good"), ("2020-05-02", "wrong"), ("", "wrong")])
def test_an_older_row_does_not_replace_a_rating(load, stored, time, kept):
    header = HEADER.replace("\n", ",Rated at\n")
    load(header + ROW.replace("good", "good,2020-05-02T02:00+02:00"))
    assert f"{int(kept == 'wrong')} changed" in load(header + ROW.replace("good", f"wrong,{time}")).stdout
    assert stored("rating") == [(kept,)]


@pytest.mark.parametrize(
    ("cell", "start", "passage"),
    [
        ("'t Huis", 3, "'t Huis"),
        ("'- Huis", 2, "- Huis"),
        ("'- Huis", 3, "'- Huis"),
        ("a\r\nHuis", 2, "a\nHuis"),
        ("a\r\nHuis", 3, "a\r\nHuis"),
        ("a\nHuis", 3, "a\r\nHuis"),
        ("a\u030a Huis", 2, "å Huis"),
    ],
)
def test_the_offsets_say_which_passage_is_meant(load, db, cell, start, passage):
    load(f'{HEADER}Bo,no,nl,en,"{cell}",{start},{start + 4},house,good\n')
    assert db.execute("SELECT passage, lemma FROM items, ratings").fetchall() == [(passage, "huis")]


def test_a_file_does_not_overrule_the_native_languages_of_an_account(load, db):
    db.execute("UPDATE people SET name = 'Åse', name_key = 'åse', password_hash = 'x'")
    assert "accounts say otherwise: 1" in load(CLEAN).stderr
    assert native_languages(db, 1) == set()


TEXT = st.text(st.sampled_from("aø😀 '\"=-@,;|\t\r\n\x0b\x85<&"), max_size=8)
RATED = st.tuples(st.integers(1, 3), TEXT, TEXT, TEXT, st.sampled_from(RATINGS), st.booleans())


@pytest.mark.parametrize("as_xlsx", [False, True])
@settings(max_examples=30)
@given(st.lists(RATED, max_size=6))
def test_an_export_imported_elsewhere_exports_the_same(as_xlsx, ratings):
    with TemporaryDirectory() as folder:
        homes = [Path(folder, name) for name in "ab"]
        for home in homes:
            migrate(home)
        with closing(connect(homes[0])) as first, closing(connect(homes[1])) as second:
            first.execute("INSERT INTO people (id) VALUES (2), (3)")
            first.execute("INSERT INTO tasks VALUES (7, '=Week 1', 3, 1, '')")
            first.execute("INSERT INTO task_keys (task) VALUES (7)")
            set_native_languages(first, 2, ["nl"])
            # The reader may not change what was rated in a task, so the reader's ratings come first.
            for person, before, after, word, rating, in_task in sorted(ratings, key=lambda row: row[-1]):
                item = Item("nl", "en", f"{before} huis {after}", len(before) + 1, len(before) + 5)
                where = ("queue", 7) if in_task else ("reader", None)
                rate(first, person, Showing(item, "-huis", "NOUN", (word,), *where), f"{word}x", rating)
            import_ratings(second, Languages(homes[1]), raw_file(raw_rows(first), as_xlsx), "file")
            assert raw_rows(second) == raw_rows(first)
            asked = "SELECT task, item FROM ratings WHERE task GROUP BY 1, 2"
            listed = (
                "SELECT task, item FROM task_items JOIN tasks ON id = task WHERE NOT is_open ORDER BY 1, 2"
            )
            assert second.execute(listed).fetchall() == second.execute(asked).fetchall()


def test_the_page_takes_an_upload_and_gives_it_back(client):
    sent = {"file": (io.BytesIO(CLEAN.encode()), "class.csv")}
    assert "2 added" in client.post("/ratings/import", data=sent, follow_redirects=True).text
    assert "Åse" not in client.get("/ratings/raw").text
    assert "Åse,yes" in client.get("/ratings/raw?names=yes").text
    sent = {"file": (io.BytesIO(client.get("/ratings/raw?format=xlsx").data), "class.xlsx")}
    assert "2 unchanged" in client.post("/ratings/import", data=sent, follow_redirects=True).text


def dated(*times):
    rows = [ROW.replace("duvet,good", f'duvet {at},good,"{time}"') for at, time in enumerate(times)]
    return HEADER.replace("\n", ",rated_at\n") + "".join(rows)


@pytest.mark.parametrize(
    "written",
    [
        *(
            "29.12.2026 14:03",
            "12/29/2026 14:03",
            "29/12/2026 14:03:00",
            "29-12-2026 14:03",
            "29.12.26 14.03",
        ),
        *("12/29/26 2:03\u202fPM", "2026/12/29 14:03", "29. 12. 2026 14:03", "Dec 29, 2026, 2:03 pm"),
        *("29-Dec-2026 14:03", "46385.5854166667", "2026-12-29 14:03 UTC", "2026-12-29T15:03:00+01:00"),
    ],
)
def test_a_date_is_read_as_spreadsheets_save_it(load, stored, written):
    assert "1 added" in load(dated(written)).stdout
    assert stored("rated_at") == [("2026-12-29T14:03:00+00:00",)]


@pytest.mark.parametrize(
    ("column", "first"),
    [
        (["01/02/2026", "13/02/2026"], "2026-02-01T00:00"),
        (["01/02/2026 12:30 AM", "", "02/13/2026"], "2026-01-02T00:30"),
        (["01.02.2026"], "2026-02-01T00:00"),
        (["02/02/2026", "2026-03-04"], "2026-02-02T00:00"),
    ],
)
def test_the_column_tells_day_from_month(load, stored, column, first):
    load(dated(*column))
    assert stored("rated_at")[0] == (f"{first}:00+00:00",)


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (["02/02/2026", "01/02/2026"], "line 3: rated_at is “01/02/2026”, and no date in the column shows"),
        (["13/02/2026", "02/13/2026"], "line 3: rated_at is “02/13/2026”. Its day and month are not in"),
        *(([bad], "Write it as 2026-05-17 14:30") for bad in ("31.02.2026", "14:03", "1.2.2026 25:00")),
    ],
)
def test_dates_that_cannot_be_told_get_a_message(load, db, column, message):
    assert message in load(dated(*column)).stderr
    assert db["ratings"].count == 0


@pytest.mark.parametrize("by_page", [False, True])
def test_the_user_can_name_the_encoding_and_the_order_of_dates(client, ordvis, stored, tmp_path, by_page):
    data = dated("01/02/2026").encode("mac-roman")
    if by_page:
        form = {"file": (io.BytesIO(data), "a.csv"), "encoding": "mac-roman", "date_order": "mdy"}
        client.post("/ratings/import", data=form)
    else:
        (tmp_path / "a.csv").write_bytes(data)
        ordvis("ratings", "import", tmp_path / "a.csv", "--encoding", "mac-roman", "--date-order", "mdy")
    assert stored("annotator", "rated_at") == [("Åse", "2026-01-02T00:00:00+00:00")]


@pytest.mark.parametrize(
    ("resaved", "kept"),
    [("29.12.2026 14:03", "wrong"), ("29.12.2026", "wrong"), ("29.12.2026 14:02", "good")],
)
def test_a_rating_changed_in_a_spreadsheet_that_dropped_the_seconds_is_taken(load, stored, resaved, kept):
    load(dated("2026-12-29T14:03:27+00:00"))
    load(dated(resaved).replace("good", "wrong"))
    assert stored("rating", "rated_at") == [(kept, "2026-12-29T14:03:27+00:00")]


def test_an_export_past_the_size_limit_imports_again(load, ordvis, db, monkeypatch):
    load(CLEAN)
    exported = ordvis("ratings", "export").stdout_bytes
    db.execute("DELETE FROM ratings")
    monkeypatch.setattr(limits, "RATINGS_FILE_BYTES", 10)
    assert "2 added" in load(exported).stdout


def test_no_xlsx_is_written_that_could_not_be_imported(load, ordvis, tmp_path, monkeypatch):
    load(CLEAN)
    monkeypatch.setattr(engine_limits, "SHEET_UNPACKED_BYTES", 1_000)
    assert "Export CSV" in ordvis("ratings", "export", "-o", tmp_path / "a.xlsx").stderr
    assert not (tmp_path / "a.xlsx").exists()


def test_two_tasks_of_one_title_stay_apart(load, ordvis, db):
    for passage in ("dyne ein", "dyne to"):
        item = Item("nn", "en", passage, 0, 4)
        task = create_task(db, "Week 1", 1, [Question(item, "dyne", "NOUN", ("duvet",))])
        rate(db, 1, Showing(item, "dyne", "NOUN", ("duvet",), "queue", task), "duvet", "good")
    exported = ordvis("ratings", "export").stdout_bytes
    tasks = "SELECT title, count(*) FROM tasks JOIN task_items ON task = id GROUP BY id"
    for emptied in (["ratings"], ["ratings", "tasks"]):
        for table in emptied:
            db.execute(f"DELETE FROM {table}")
        load(exported)
        assert db.execute(tasks).fetchall() == [("Week 1", 1), ("Week 1", 1)]
        assert ordvis("ratings", "export").stdout_bytes == exported


def test_imported_raters_are_not_pupils(member, load, db):
    teacher = member("Kari", "teacher")
    member("Ola", "annotator")
    load(CLEAN)
    teacher.post("/texts", data={"text": "Ho låg under dyna."})
    teacher.post("/texts/1/assign")
    teacher.post("/tasks", data={"text": 1, "raters": 1, "way": "lemmas", "lemmas": "dyne", "contexts": 1})
    for path in ("/class", "/tasks/1"):
        page = teacher.get(path).text
        assert "Ola" in page and "Åse" not in page, path
