"""The commands and routes of docs/reference/interface.md."""

import json
import socket

import pytest
from helpers import marked

CLICK = marked("😀 På stranda låg ei [dyne] av sand.")
RANK = ("rank", "--from", "nn", "--to", "en")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_tokens_prints_a_line_per_word(ordvis, tmp_path, encoding):
    (tmp_path / "t.txt").write_bytes("Ho kjøpte\r\nbøkene.".encode(encoding))
    words = ordvis("tokens", tmp_path / "t.txt", "--from", "nn").lines()
    assert [(word["text"], word["lemma"], word["pos"]) for word in words] == [
        ("Ho", "ho", "PRON"),
        ("kjøpte", "kjøpe", "VERB"),
        ("bøkene", "bok", "NOUN"),
    ]


def test_rank_and_the_api_give_the_same_answer(ordvis, app):
    (answer,) = ordvis(*RANK, input=json.dumps(CLICK)).lines()
    assert (answer["lemma"], answer["pos"], answer["translations"][0]["text"]) == ("dyne", "NOUN", "dune")
    assert app.test_client().post("/api/v1/rank", json=CLICK | {"from": "nn", "to": "en"}).json == answer


BAD_CLICKS = [
    [],
    {"text": "hus"},
    {"text": 5, "start": 0, "end": 1},
    {"text": "hus", "start": 2, "end": 9},
    {"text": "hus", "start": False, "end": True},
    {"text": "a b", "start": 1, "end": 2},
    {"text": "\ud800 hus", "start": 2, "end": 5},
    CLICK | {"pos": "THING"},
    CLICK | {"candidates": "dune"},
    CLICK | {"candidates": [1]},
    CLICK | {"candidates": ["x"] * 501},
]


def test_a_bad_line_gives_an_error_and_the_run_goes_on(ordvis):
    lines = ["{not json", "[" * 100_000, *map(json.dumps, BAD_CLICKS), "", json.dumps(CLICK)]
    result = ordvis(*RANK, input="\ufeff" + "\r\n".join(lines))
    *errors, last = result.lines()
    assert [list(error) for error in errors] == [["error"]] * (2 + len(BAD_CLICKS))
    assert (last["lemma"], result.exit_code) == ("dyne", 1)


@pytest.mark.parametrize(
    "fields", [{"from": "xx"}, {"to": None}, {"from": "../nn"}, {"ranker": "magic"}, {"end": 0}]
)
def test_the_api_names_what_is_wrong(app, fields):
    response = app.test_client().post("/api/v1/rank", json=CLICK | {"from": "nn", "to": "en"} | fields)
    assert (response.status_code, list(response.json)) == (400, ["error"])


def test_the_health_check_answers(app):
    assert app.test_client().get("/health").status_code == 200


def test_a_taken_port_is_reported(ordvis):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = ordvis("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert (result.exit_code, "--port" in result.stderr) == (1, True)


def test_the_server_refuses_to_listen_beyond_loopback(ordvis):
    result = ordvis("serve", "--no-browser", "--host", "0.0.0.0")
    assert (result.exit_code, "only on this machine" in result.stderr) == (1, True)


def test_coverage_counts_content_words(ordvis, tmp_path):
    rows = [("Ho", "ho", "PRON"), ("las", "lese", "VERB"), ("qwxzy", "qwxz", "NOUN")]
    lines = (
        f"{n}\t{form}\t{lemma}\t{pos}\t_\t_\t0\tdep\t_\t_\n" for n, (form, lemma, pos) in enumerate(rows, 1)
    )
    (tmp_path / "t.conllu").write_text("".join(lines))
    (figures,) = ordvis("coverage", tmp_path / "t.conllu", "--from", "nn", "--json").lines()
    assert (figures["words"], figures["translated"], figures["lemma"]) == (2, 50, 50)


def test_tokens_works_without_a_dictionary_and_says_so(ordvis, tmp_path):
    (tmp_path / "t.txt").write_text("Die Kinder spielten.")
    result = ordvis("tokens", tmp_path / "t.txt", "--from", "de")
    assert [word["lemma"] for word in result.lines()][1:] == ["Kind", "spielen"]
    assert "No dictionary" in result.stderr
