"""Which language a request gets, and what follows from it."""

import pytest
from flask import render_template_string
from flask_babel import ngettext

from ordvis.errors import UserError
from webapp import paths
from webapp.http import locales
from webapp.http.context import message_of

CATALOGUE = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "%(num)d page"
msgid_plural "%(num)d pages"
msgstr[0] "%(num)d Seite"
msgstr[1] "%(num)d Seiten"

msgid "Over %(most)s."
msgstr "Über %(most)s."
"""


@pytest.fixture
def in_german(app, tmp_path, monkeypatch):
    (tmp_path / "de.po").write_text(CATALOGUE, encoding="utf-8")
    monkeypatch.setattr(paths, "catalogue", lambda language: tmp_path / f"{language}.po")
    locales._compiled.cache_clear()
    with app.test_request_context(headers={"Accept-Language": "de"}):
        yield
    locales._compiled.cache_clear()


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "en"),
        ("*", "en"),
        ("fr,ja;q=0.5", "en"),
        ("nn-NO", "nn"),
        ("nb-NO,en;q=0.8", "nn"),
        ("no", "nn"),
        ("de-AT,en;q=0.9", "de"),
        ("fr,en;q=0.3,ES-419;q=0.7", "es"),
        ("de;q=0", "en"),
    ],
)
def test_the_browser_chooses_the_language(client, header, language):
    response = client.get("/", headers={"Accept-Language": header})
    assert f'<html lang="{language}"' in response.text
    assert "Accept-Language" in response.vary


def test_a_stranger_overrides_the_browser_and_takes_it_back(stranger):
    client, german = stranger(), {"Accept-Language": "de"}
    assert client.post("/ui/settings", data={"language": "es"}).status_code == 204
    assert '<html lang="es"' in client.get("/login", headers=german).text
    client.post("/ui/settings", data={"language": ""})
    assert '<html lang="de"' in client.get("/login", headers=german).text


def test_a_setting_that_does_not_exist_is_refused_or_ignored(client):
    assert client.post("/ui/settings", data={"theme": "pink"}).status_code == 400
    client.set_cookie("ordvis-theme", "pink")
    client.set_cookie("ordvis-language", "fr")
    assert '<html lang="en" data-theme=""' in client.get("/").text


def test_translations_are_marked_in_the_chooser(client):
    page = client.get("/").text
    assert ">English</option>" in page
    assert all(f">{name} (model-translated)<" in page for name in ("Nynorsk", "Deutsch", "Español"))


def test_plurals_follow_the_catalogue(in_german):
    assert [ngettext("%(num)d page", "%(num)d pages", n) for n in (0, 1, 2)] == [
        "0 Seiten",
        "1 Seite",
        "2 Seiten",
    ]


def test_dates_and_numbers_follow_the_language(in_german):
    drawn = render_template_string("{{ '2026-03-04 10:00:00'|day }} {{ 1234.5|decimalformat }}")
    assert drawn == "04.03.2026 1.234,5"


@pytest.mark.parametrize("most", [2_000_000, "2,000,000"])
def test_an_error_is_translated_with_its_numbers_and_its_cause(in_german, most):
    cause = UserError("Over %(most)s.", most=most)
    assert (
        message_of(UserError("%(name)s: %(cause)s", name="1,2.txt", cause=cause))
        == "1,2.txt: Über 2.000.000."
    )


def test_an_error_page_has_a_fitting_title_and_a_way_on(member, stranger):
    refused = member("Ada", "learner").get("/people", headers={"Referer": "http://localhost/ratings"}).text
    assert "<title>You do not have access to this page" in refused
    assert 'href="http://localhost/ratings">Back to the page' in refused
    lost = stranger().get("/nowhere", headers={"Referer": "http://elsewhere.example/"}).text
    assert "<title>Page not found" in lost
    assert 'href="/login">Log in' in lost
    assert "elsewhere" not in lost
