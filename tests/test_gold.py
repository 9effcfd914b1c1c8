import csv
import io

import pytest

from webapp.accounts.people import set_native_languages
from webapp.annotation.gold import gold_rows
from webapp.annotation.ratings import Item, Showing, rate
from webapp.errors import UserError
from webapp.store.database import migrate

SHOWING = Showing(Item("nn", "en", "- Ei dyne, «blå».\nJa.", 5, 9), "dyne", "NOUN", ("blanket", "eiderdown"))


@pytest.fixture
def rated(db):
    """Two natives and a learner."""
    db.execute("INSERT INTO people (id) VALUES (2), (3)")
    for person in (1, 2):
        set_native_languages(db, person, ["nn"])
    given = {
        "blanket": "good good acceptable",
        "eiderdown": "good acceptable acceptable",
        "=cover": "unknown unknown wrong",
    }
    for translation, ratings in given.items():
        for person, rating in enumerate(ratings.split(), 1):
            rate(db, person, SHOWING, translation, rating)
    return db


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("native", [("blanket", 1.0, 2), ("eiderdown", 0.75, 2)]),
        ("all", [("blanket", 0.9, 3), ("eiderdown", 0.7, 3), ("=cover", 0.0, 1)]),
    ],
)
def test_scores_are_those_of_the_published_example(rated, kind, expected):
    assert [(row.translation, row.score, row.ratings) for row in gold_rows(rated, kind)] == expected


def test_csv_keeps_formula_like_cells_as_text(rated, ordvis, tmp_path):
    ordvis("export", "--format", "csv", "-o", tmp_path / "gold.csv")
    *_, row = csv.DictReader(io.StringIO((tmp_path / "gold.csv").read_bytes().decode()))
    assert (row["text"], row["translation"]) == ("'" + SHOWING.item.passage, "'=cover")
    assert row["text"][1:][int(row["start"]) : int(row["end"])] == "dyne"


def test_jsonl_has_the_text_unescaped(rated, ordvis):
    first = ordvis("export", "--format", "jsonl", "--gold", "native").lines()[0]
    assert (first["text"], first["translation"], first["score"]) == (SHOWING.item.passage, "blanket", 1)


def test_a_database_from_a_newer_version_is_left_alone(db, instance):
    db.table("_sqlite_migrations").insert(
        {"migration_set": "ordvis", "name": "m999_future", "applied_at": ""}
    )
    with pytest.raises(UserError, match="newer Ordvis"):
        migrate(instance)
