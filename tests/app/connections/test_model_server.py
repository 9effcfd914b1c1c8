# ruff: noqa: F811
import json

import pytest
from website import site  # noqa: F401

from webapp import limits
from webapp.app import create_app

CHAT, SENTENCE = "/v1/chat/completions", "Ho las ei bok."
PANEL = "/ui/texts/1/1/word?start=10&end=13"
STREAM = {"Content-Type": "text/event-stream"}


def events(*pieces, end="[DONE]"):
    chunks = [json.dumps({"choices": [{"delta": {"content": piece}}]}) for piece in pieces]
    return [f"data: {data}\n\n".encode() for data in [*chunks, end] if data]


@pytest.fixture
def set_up(client, site):
    client.post("/texts", data={"text": f"{SENTENCE} Ingen andre veit det."})
    return lambda **form: client.post(
        "/connections/model-server", data={"protocol": "openai", "url": site.url} | form
    )


def ask(client, task="translate"):
    return client.post(f"/ui/texts/1/1/sentence?start=10&end=13&task={task}")


def lines(answer):
    return [json.loads(line) for line in answer.text.splitlines()]


def test_nothing_is_offered_or_sent_until_a_server_is_named_and_a_button_pressed(client, site, set_up):
    assert ("Translate sentence" in client.get(PANEL).text, ask(client).status_code) == (False, 404)
    set_up()
    assert "Translate sentence" in client.get(PANEL).text
    client.post("/connections/model-server/remove")
    assert (ask(client).status_code, site.requests) == (404, [])


@pytest.mark.parametrize("path", ["", "/", "/v1", CHAT])
def test_the_answer_streams_and_only_the_sentence_is_sent(client, site, set_up, db, path):
    site.pages[CHAT] = 200, STREAM, [b": ping\n\n", *events(None, "She ", "read.")]
    set_up(url=site.url + path, model="tiny", key="secret")
    assert lines(ask(client, "explain")) == [{"text": ""}, {"text": "She "}, {"text": "read."}]
    [(_, headers, body)] = site.requests
    sent = json.loads(body)
    assert (headers["Authorization"], sent["model"], sent["stream"]) == ("Bearer secret", "tiny", True)
    assert sent["messages"][0]["content"].endswith(
        f"“bok” means here and how the sentence is built.\n\n{SENTENCE}"
    )
    assert "She " not in "".join(db.conn.iterdump())


def test_libretranslate_only_translates(client, site, set_up):
    site.publish("/translate", '{"translatedText": "She read a book."}', "application/json")
    set_up(protocol="libretranslate", key="secret")
    assert lines(ask(client)) == [{"text": "She read a book."}]
    sent = {"q": SENTENCE, "source": "nn", "target": "en", "format": "text", "api_key": "secret"}
    assert json.loads(site.requests[0][2]) == sent
    assert (ask(client, "explain").status_code, ">Explain<" in client.get(PANEL).text) == (400, False)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((503, {}, b'{"error": {"message": "Loading model"}}'), "answered: Loading model"),
        ((400, {}, b'{"error": "nn is not supported"}'), "answered: nn is not supported"),
        ((307, {"Location": "/elsewhere"}, b""), "answered: 307"),
        ((200, {"Content-Type": "text/html"}, b"<p>Hello"), "Check “Address”"),
        ((200, STREAM, events("She", end='{"error": {"message": "out of memory"}}')), "out of memory"),
        ((200, STREAM, events("She", end="")), "cut off"),
        ((200, STREAM, events(end="[1]")), "Check “Address”"),
    ],
)
def test_a_fault_is_named(client, site, set_up, answer, message):
    site.pages[CHAT] = answer
    set_up()
    assert message in lines(ask(client))[-1]["error"]


def test_a_silent_server_is_given_up(client, site, set_up, monkeypatch):
    monkeypatch.setattr(limits, "MODEL_SILENCE_SECONDS", 0.05)
    site.pages[CHAT] = lambda _: site.ended.wait() and (200, {}, b"")
    set_up()
    for _ in range(limits.MODEL_REQUESTS + 1):
        assert "did not answer" in lines(ask(client))[-1]["error"]


def test_one_answer_too_many_is_refused_and_clicks_go_on(app, client, site, set_up):
    set_up()
    while app.extensions["model_requests"].acquire(blocking=False):
        pass
    assert ("busy" in lines(ask(client))[0]["error"], client.get(PANEL).status_code) == (True, 200)


def test_the_key_is_kept_but_never_shown_or_sent_to_another_address(app, client, site, set_up, instance):
    set_up(key="secret")
    set_up(model="other")
    assert "secret" not in client.get("/connections").text
    assert create_app(instance).extensions["model_server"].key == "secret"
    set_up(url=f"{site.url}/other")
    assert app.extensions["model_server"].key == ""


@pytest.mark.parametrize("url", ["localhost:11434", "http://a:b", "file:///a", "http://[", "http://kari:x@a"])
def test_a_wrong_address_is_refused_and_stays_in_the_form(app, set_up, url):
    answer = set_up(url=url)
    assert (answer.status_code, f'value="{url}"' in answer.text, app.extensions["model_server"]) == (
        400,
        True,
        None,
    )
