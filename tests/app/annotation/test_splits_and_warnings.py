"""A gold set's ids and splits, and the warnings about how it was rated."""

import csv
import io
from collections import Counter

import pytest
from rated import store

from ordvis.evaluation.splits import split_of
from webapp.accounts.people import set_native_languages
from webapp.annotation.ratings import Item, Showing, rate

NOUNS = [
    "bok",
    "hund",
    "katt",
    "hus",
    "dyne",
    "fugl",
    "bil",
    "veg",
    "skog",
    "fjell",
    "elv",
    "by",
    "land",
    "dag",
    "natt",
]


def rate_nouns(db, nouns):
    for noun in nouns:
        for text in (f"{noun} her", f"{noun} der"):
            showing = Showing(Item("nn", "en", text, 0, len(noun)), noun, "NOUN", ())
            rate(db, 1, showing, "this", "good")
            rate(db, 1, showing, "that", "wrong")


def splits(rows):
    return {(row["lemma"], row["id"], row["split"]) for row in rows}


def test_a_lemma_is_in_one_split_and_stays_there_as_the_data_grow(db, ordvis):
    rate_nouns(db, NOUNS[5:])
    before = splits(ordvis("export", "--format", "jsonl").lines())
    rate_nouns(db, NOUNS[:5])
    after = splits(ordvis("export", "--format", "jsonl").lines())
    assert before < after
    assert len({(lemma, split) for lemma, _, split in after}) == len(NOUNS)
    assert {split for _, _, split in after} == {"train", "dev", "test"}


def test_three_fifths_of_the_lemmas_are_for_training():
    shares = Counter(split_of(f"word{number}") for number in range(5_000))
    assert [shares[name] for name in ("train", "dev", "test")] == pytest.approx(
        [3_000, 1_000, 1_000], abs=100
    )


def test_an_item_whose_translations_have_two_lemmas_stays_whole(db, ordvis):
    other = next(noun for noun in NOUNS if split_of(noun) != split_of("bok"))
    for lemma in ("bok", other):
        rate(db, 1, Showing(Item("nn", "en", "ei bok", 3, 6), lemma, "NOUN", ()), f"{lemma}s", "good")
    first, second = ordvis("export", "--format", "jsonl").lines()
    assert first["lemma"] != second["lemma"]
    assert first["split"] == second["split"]


def test_export_page_and_evaluation_agree_on_ids_and_splits(db, ordvis, client, tmp_path):
    rate_nouns(db, NOUNS)
    whole = client.get("/ratings/gold").data
    (tmp_path / "gold.csv").write_bytes(whole)
    rows = csv.DictReader(io.StringIO(whole.decode("utf-8-sig")))
    in_test = {row["id"] for row in rows if row["split"] == "test"}
    exported = ordvis("export", "--format", "jsonl", "--split", "test").lines()
    options = ("--from", "nn", "--to", "en", "--split", "test", "--items", "-")
    scored = ordvis("evaluate", tmp_path / "gold.csv", *options).lines()
    assert in_test
    assert {row["id"] for row in exported} == in_test == {item["id"] for item in scored}


@pytest.mark.parametrize(
    ("raters", "expected"),
    [
        (["gwgw"], ["one person rated 4 of the 4"]),
        (["gwgw", "g---"], ["one person rated 3 of the 4"]),
        (["gwgw", "uuuu"], ["one person rated 4 of the 4"]),
        (["gwgw", "wggw"], ["α is 0.125"]),
        (["gwgwg", "wg---"], ["one person rated 3 of the 5", "α is -0.5"]),
        (["gwgw", "gwgw"], []),
        ([], []),
    ],
)
def test_commands_page_and_card_warn_of_one_rater_or_low_agreement(db, ordvis, client, raters, expected):
    store(db, *raters)
    shown = [ordvis("export").stderr, ordvis("agreement").stderr, ordvis("export", "--format", "card").stdout]
    for text in [*shown, client.get("/ui/gold").text]:
        assert text.count("before you compare rankers") == len(expected)
        assert all(warning in text for warning in expected)


def test_the_warnings_go_by_the_ratings_that_the_export_counts(db, ordvis):
    store(db, "gwgwg", "gw---", "wg---")
    for person in (1, 2):
        set_native_languages(db, person, ["nn"])
    native = ordvis("export", "--gold", "native").stderr
    assert "one person rated 3 of the 5" in native
    assert "disagree" not in native
    assert "Warning" not in ordvis("export", "--gold", "native", "--min-raters", 2).stderr


@pytest.mark.parametrize(("raters", "warned"), [(["gw"], True), (["gw", "gw"], False)])
def test_evaluating_on_one_raters_gold_set_warns(db, ordvis, tmp_path, raters, warned):
    store(db, *raters)
    ordvis("export", "-o", tmp_path / "gold.csv")
    report = ordvis("evaluate", tmp_path / "gold.csv", "--from", "nn", "--to", "en").stdout
    assert ("no more than one rater for 2 of its 2 scores" in report) == warned
