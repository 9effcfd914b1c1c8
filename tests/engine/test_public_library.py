"""The names that ``import ordvis`` gives, and the guide to them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import ordvis as library
from ordvis import UserError, load, register_ranker
from ordvis.ranking.rankers.registry import RANKERS

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "docs" / "examples" / "nn-en.tsv"
CLICK = {"text": "Ho las ei bok om fuglar.", "start": 10, "end": 13}
PAIR = ("--from", "nn", "--to", "en")


@pytest.fixture
def translator(instance):
    built_in = set(RANKERS)
    yield load("nn", "en")
    for name in set(RANKERS) - built_in:
        del RANKERS[name]


@pytest.mark.parametrize(
    "more",
    [
        {},
        {"id": 0},
        {"id": "bøk-1"},
        {"id": {"run": [1, 2]}},
        {"candidates": ["tome", "book"], "pos": "NOUN"},
    ],
)
def test_library_command_and_api_give_one_answer_and_echo_the_id(translator, ordvis, client, more):
    request = CLICK | more
    answer = translator.rank(**request).to_dict()
    assert (answer.get("id"), answer["translations"][0]["text"]) == (more.get("id"), "book")
    assert [result.to_dict() for result in translator.rank_all([request])] == [answer]
    assert ordvis("rank", *PAIR, input=json.dumps(request)).lines() == [answer]
    assert client.post("/api/v1/rank", json=request | {"from": "nn", "to": "en"}).json == answer


def test_a_batch_keeps_its_order(translator):
    items = [CLICK | {"id": "b"}, CLICK | {"id": "a", "start": 17, "end": 23}]
    assert [(result.id, result.lemma) for result in translator.rank_all(items)] == [
        ("b", "bok"),
        ("a", "fugl"),
    ]


def test_tokens_are_those_of_the_command(translator, ordvis, tmp_path):
    (tmp_path / "text.txt").write_text(CLICK["text"], "utf-8")
    tokens = list(translator.tokens(CLICK["text"]))
    assert [CLICK["text"][token.start : token.end] for token in tokens] == CLICK["text"][:-1].split()
    assert [token.to_dict() for token in tokens] == ordvis(
        "tokens", tmp_path / "text.txt", "--from", "nn"
    ).lines()


def test_a_given_folder_takes_the_place_of_the_environments(instance, monkeypatch, tmp_path):
    monkeypatch.setenv("ORDVIS_INSTANCE", str(tmp_path / "other"))
    assert load("nn", "en", instance).rank(**CLICK).lemma == "bok"
    assert not (tmp_path / "other").exists()


def test_the_library_imports_nothing_of_the_app(instance):
    code = "import sys, ordvis; ordvis.load('nn', 'en').rank('bok', 0, 3); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
    assert "ordvis" in run.stdout.split()
    assert not {"flask", "webapp", "sqlite_utils"} & set(run.stdout.split())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda t: t.rank("bok", 0, 9), "must mark a part"),
        (lambda t: t.rank(**CLICK, ranker="none"), "No ranker is called"),
        (lambda t: t.rank(**CLICK, id={1}), "“id” must be a JSON value"),
        (lambda t: t.evaluate(EXAMPLE, rankers=["none"]), "No ranker is called"),
        (lambda t: t.evaluate(EXAMPLE, rankers="best"), "must be lists"),
        (lambda t: t.evaluate(EXAMPLE, split="eval"), "train, dev or test"),
        (lambda t: t.evaluate(EXAMPLE, format="conll"), "format must be one of"),
        (lambda t: t.evaluate(EXAMPLE, candidates="all"), "“candidates” must be"),
        (lambda _: register_ranker("best", lambda _: []), "built-in"),
    ],
)
def test_bad_arguments_raise_a_user_error(translator, call, message):
    with pytest.raises(UserError, match=message):
        call(translator)


def test_a_ranker_must_score_every_candidate(translator):
    register_ranker("short", lambda _: [1.0])
    with pytest.raises(UserError, match="one finite number for each"):
        translator.rank(**CLICK, candidates=["book", "tome"], ranker="short")


def test_a_registered_ranker_is_scored_beside_ours(translator):
    register_ranker("level", lambda query: [0.0] * len(query.candidates))
    register_ranker("backwards", lambda query: range(len(query.candidates)))
    scores = translator.evaluate(EXAMPLE, rankers=["dictionary", "level", "backwards"]).to_dict()["scores"]
    right = {name: own["all"]["right"]["value"] for name, own in scores.items()}
    assert right["dictionary"] == right["level"] > right["backwards"]


def test_an_evaluation_is_the_commands(translator, ordvis):
    evaluation = translator.evaluate(EXAMPLE)
    assert ordvis("evaluate", EXAMPLE, *PAIR, "--json").lines() == [evaluation.to_dict()]
    assert ordvis("evaluate", EXAMPLE, *PAIR, "--items", "-").lines() == list(evaluation.items())


def test_the_guide_lists_every_public_name():
    table = (ROOT / "docs" / "guides" / "python.md").read_text("utf-8").partition("## Public names")[2]
    assert [name for name in library.__all__ if f"`{name}" not in table] == []
