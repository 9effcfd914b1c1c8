import csv
import html
import io
import re

import pytest

from ordvis import limits
from webapp.app import create_app

TEXT = "På stranda låg ei dyne av sand."
DYNE = "/ui/texts/1/1/word?start=18&end=22"


def paste(client, text, **fields):
    return client.post("/texts", data={"text": text, "pair": "nn-en", **fields}, follow_redirects=True)


def rate(client, translation, rating, card=None):
    card = card or re.search(r'data-card="([^"]+)"', client.get(DYNE).text)[1]
    return client.post("/ui/ratings", data={"card": card, "translation": translation, "rating": rating})


def gold(client, kind="all"):
    rows = csv.DictReader(io.StringIO(client.get(f"/ratings/gold?gold={kind}").data.decode("utf-8-sig")))
    return [(row["translation"], float(row["score"])) for row in rows]


def test_the_text_is_shown_exactly_as_pasted(client):
    text = "\n  Fyrste  line <b>&amp;</b>\n\n\tAndre line "
    page = re.search(
        r'<div id="page"[^>]*>(.*?)</div>', paste(client, text.replace("\n", "\r\n")).text, re.S
    )[1]
    assert "<b>" not in page
    assert html.unescape(re.sub("<[^>]+>", "", page)) == text


def test_texts_are_listed_and_paged(client):
    assert "Page 1 of 4" in paste(client, f"{TEXT}\n\n" * 300, title="<i>Sand</i>").text
    assert "&lt;i&gt;Sand" in client.get("/").text
    assert [client.get(f"/texts/{path}").status_code for path in ("1/4", "1/5", "2", "9" * 30)] == [
        200,
        404,
        404,
        404,
    ]


def test_empty_text_is_refused_and_the_title_kept(client):
    response = paste(client, " \n ", title="Min tittel")
    assert (response.status_code, "no words" in response.text, "Min tittel" in response.text) == (
        400,
        True,
        True,
    )


def test_five_million_characters_are_accepted(client):
    response = client.post(
        "/texts", data={"text": "Blåbær er godt. " * 320_000}, content_type="multipart/form-data"
    )
    assert response.status_code == 303


def test_text_past_the_limit_is_refused_and_kept(client):
    text = "x" * (limits.TEXT_CHARACTERS + 1)
    response = paste(client, text)
    assert (response.status_code, "the limit is" in response.text, text in response.text) == (400, True, True)


def test_the_panel_shows_grammar_glosses_and_where_the_entry_is_from(client):
    paste(client, TEXT)
    panel = client.get(DYNE).text
    assert [
        part
        for part in ("feminine", "dyna, dyner, dynene", "hill of sand", "model-written")
        if part not in panel
    ] == []
    assert "<svg" in client.get(DYNE.replace("word", "why")).text


def test_the_panel_says_when_it_has_no_context(client):
    paste(client, "dyne")
    assert "give no clue" in client.get("/ui/texts/1/1/word?start=0&end=4").text


def test_an_unknown_word_offers_near_matches(client):
    paste(client, "sykkkel")
    panel = client.get("/ui/texts/1/1/word?start=0&end=7").text
    assert "not in the dictionary" in panel
    assert ">sykkel</button>" in panel


def test_a_rating_can_be_changed_and_taken_back(client):
    paste(client, TEXT)
    for rating, expected in [("good", [("dune", 1)]), ("acceptable", [("dune", 0.5)]), ("", [])]:
        assert rate(client, "dune", rating).status_code == 204
        assert gold(client) == expected


def test_a_suggestion_is_shown_again_as_text(client):
    paste(client, TEXT)
    rate(client, "<b>sand  hill", "good")
    assert 'data-translation="&lt;b&gt;sand hill"' in client.get(DYNE).text


def test_ratings_outlive_their_text(client):
    paste(client, TEXT)
    rate(client, "dune", "good")
    client.post("/texts/1/delete")
    assert (client.get("/texts/1").status_code, gold(client)) == (404, [("dune", 1)])


def test_native_gold_follows_what_the_reader_says_of_themselves(client):
    paste(client, TEXT)
    rate(client, "dune", "good")
    assert gold(client, "native") == []
    client.post("/ratings/native", data={"language": "nn"})
    assert gold(client, "native") == [("dune", 1)]


@pytest.mark.parametrize(
    "fields", [("dune", "great"), (" ", "good"), ("x" * 201, "good"), ("dune", "good", "forged")]
)
def test_a_bad_rating_is_refused(client, fields):
    paste(client, TEXT)
    assert (rate(client, *fields).status_code, gold(client)) == (400, [])


def test_a_post_without_its_token_changes_nothing(app, client):
    assert app.test_client().post("/texts", data={"text": TEXT}).status_code == 400
    assert client.get("/texts/1").status_code == 404


def test_another_host_name_is_refused(client):
    assert client.get("/", headers={"Host": "other.example"}).status_code == 400


def test_pages_load_nothing_from_elsewhere(client):
    response = paste(client, TEXT)
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert re.findall(r'(?:src|href)="(?:https?:)?//', response.text) == []


def test_each_instance_keeps_a_secret_key_of_its_own(app, instance, tmp_path):
    assert create_app(instance).secret_key == app.secret_key != create_app(tmp_path / "other").secret_key
