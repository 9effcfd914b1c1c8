# ruff: noqa: F811
import json
import time

from helpers import marked
from selectolax.lexbor import LexborHTMLParser
from shelf import shelf  # noqa: F401
from through_english import halves, install, joined  # noqa: F401
from wty_samples import lemma, publish, tables  # noqa: F401

from ordvis.lexicon.model import Entry, Sense


def rows(ordvis, text, pair="cy-uk"):
    source, target = pair.split("-")
    [line] = ordvis("rank", "--from", source, "--to", target, input=json.dumps(marked(text))).lines()
    return [row["text"] for row in line["translations"]]


def test_adding_a_pair_installs_both_halves_once(publish, shelf, ordvis):
    publish("uk-en", [lemma("кіт", "n", "cat")])
    assert "through English" in ordvis("languages", "cy-uk").stdout
    assert ordvis("add", "cy-uk").stdout.splitlines() == [
        "Installed cy-en: 2 entries",
        "Installed uk-en: 1 entries",
        "Installed cy-uk: through English",
    ]
    assert rows(ordvis, "[cathod]") == ["кіт"]
    shelf.server.requests.clear()
    assert ordvis("add", "uk-cy").stdout == "Installed uk-cy: through English\n"
    assert (rows(ordvis, "[кіт]", "uk-cy"), shelf.server.requests) == (["cath"], [])


def test_a_direct_dictionary_is_added_too_but_is_not_needed(publish, halves, ordvis):
    publish("cy-uk", [tables("cath", "n", animal=["кішка"])], "-gloss")
    publish("en-uk", [], "-gloss").unlink()
    assert "en-uk could not be added (HTTP Error 404" in ordvis("add", "cy-uk").stderr
    assert rows(ordvis, "[cathod]")[:2] == ["кішка", "кіт"]


def test_english_is_read_through_the_opposite_dictionary(shelf, halves, ordvis):
    assert ordvis("add", "en-uk").exit_code == 0
    assert rows(ordvis, "[cats]", "en-uk") == ["кіт", "котище"]


def test_a_language_with_no_dictionary_is_named_before_anything_is_fetched(shelf, ordvis):
    assert "no dictionary between Basque and English" in ordvis("add", "cy-eu").stderr
    assert "no dictionary between Basque and English" in ordvis("add", "eu-cy").stderr
    assert shelf.server.requests == []


def test_a_pair_chained_by_an_earlier_release_opens_and_can_go_through_english(shelf, halves, ordvis):
    ordvis("dictionary", "reverse", "--from", "en", "--to", "uk")
    (shelf.folder / "en-uk.tsv").write_text("word\ttranslation\ncat\tкітка\n", "utf-8")
    (shelf.folder / "cy-en.tsv").write_text("word\ttranslation\ncath\tcat\n", "utf-8")
    files = shelf.folder / "cy-en.tsv", shelf.folder / "en-uk.tsv"
    ordvis("dictionary", "pivot", *files, "--from", "cy", "--via", "en", "--to", "uk")
    assert rows(ordvis, "[cath]") == ["кітка"]
    ordvis("add", "cy-uk")
    assert rows(ordvis, "[cath]")[0] == "кіт"


def test_the_page_plans_and_adds_what_a_reader_needs(publish, client):
    publish("uk-en", [lemma("кіт", "n", "cat")])
    page = client.get("/languages?read=cy", headers={"Accept-Language": "uk-UA, en;q=0.5"}).text
    assert '<option value="uk" selected>' in page
    plan = client.get("/ui/languages/plan?read=cy&speak=uk").text
    for fact in ("meaning in English", "Current Wiktionary", "2 entries", "is small", "About 0.1 MB"):
        assert fact in plan
    client.post("/languages/cy-uk/add/catalogue")
    while "<progress" in (state := client.get("/ui/languages/jobs/catalogue-cy-uk").text):
        time.sleep(0.01)
    assert "Welsh → Ukrainian is installed" in state
    assert "Start reading" in client.get("/ui/languages/plan?read=cy&speak=uk").text
    assert "Through English" in client.get("/ui/languages/installed").text


def test_the_page_answers_any_choice(shelf, client):
    assert "two different" in client.get("/ui/languages/plan?read=cy&speak=cy").text
    assert client.get("/ui/languages/plan?read=<b>&speak=../x").text.strip() == ""
    assert "knows of no dictionary" in client.get("/ui/languages/plan?read=uk&speak=cy").text


def test_a_correction_changes_this_pair_alone(joined, client, ordvis):
    fields = {"pair": "cy-uk", "lemma": "cath", "pos": "NOUN"}
    client.post("/ui/corrections", data=fields | {"wrong": "кіт", "replacement": "кішка"})
    assert rows(ordvis, "[cath]") == ["кішка", "котище"]
    client.post("/ui/corrections", data=fields | {"wrong": "котище", "hide": ""})
    assert (rows(ordvis, "[cath]"), rows(ordvis, "[cath]", "cy-en")) == (["кішка"], ["cat"])


def panel(client, text):
    client.post("/texts", data={"text": text, "pair": "cy-uk"})
    return client.get(f"/ui/texts/1/1/word?start=0&end={len(text)}").text


def test_the_panel_says_that_it_went_through_english_and_shows_the_word(joined, client):
    shown = panel(client, "cathod")
    assert all(part in shown for part in ("meaning in English", '<bdi lang="en">cat</bdi>', "кіт"))
    assert client.get("/ui/texts/1/1/why?start=0&end=6").status_code == 200


def test_the_panel_gives_the_english_for_a_word_that_cannot_be_carried_over(joined, client):
    assert '<p class="plain-answer" lang="en">harp</p>' in panel(client, "telyn")


def test_a_definition_is_shown_and_is_no_translation(halves, client):
    install(halves, "cy-uk", [Entry("telyn", "NOUN", (Sense((), "інструмент, що має <b>струни"),))])
    shown = panel(client, "telyn")
    assert '<li dir="auto">інструмент, що має &lt;b&gt;струни</li>' in shown
    assert 'class="translation" data-translation="і' not in shown


def test_a_carried_word_is_rated_saved_and_exported(joined, client, ordvis):
    shown = LexborHTMLParser(panel(client, "cathod"))
    entry, sense = shown.css_first(".entry").attributes, shown.css_first(".sense").attributes
    client.post("/ui/ratings", data={"card": entry["data-card"], "translation": "кіт", "rating": "good"})
    client.post(
        "/ui/texts/1/sense", data=json.loads(entry["data-occurrence"]) | json.loads(sense["data-sense"])
    )
    [row] = ordvis("export", "--format", "jsonl").lines()
    assert (row["source"], row["target"], row["lemma"]) == ("cy", "uk", "cath")
    assert "кіт" in client.get("/words").text
