"""The public HTTP interface. docs/reference/interface.md describes it."""

from dataclasses import replace
from functools import cache
from typing import Any

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import get_locale

from ordvis.documents.address import is_address
from ordvis.documents.reader import open_document
from ordvis.errors import UserError
from ordvis.pair import Pair
from ordvis.pipeline import rank
from ordvis.ranking.click import click_from_json, string_field
from ordvis.resources.bundled import DEFAULT_PAIR
from ordvis.resources.codes import language_name
from ordvis.util.nesting import parse_json
from webapp.annotation.ratings import rate
from webapp.http.access import allow
from webapp.http.api_access import require_token
from webapp.http.context import db, languages, person, shared_answers
from webapp.languages.shared_answers import key_for
from webapp.library.addresses import add_page_once
from webapp.library.texts import texts_of
from webapp.reading.panel import Panel, panel_for
from webapp.reading.saved_words import save_sense, word_state
from webapp.reading.senses import SenseGroup
from webapp.views.library.pair_choices import pair_choices

blueprint = Blueprint("api", __name__)


def _fields() -> dict[str, Any]:
    try:
        fields = parse_json(request.get_data())
    except ValueError as error:
        raise UserError("The request is not JSON: %(cause)s", cause=error) from error
    if not isinstance(fields, dict):
        raise UserError("Expected a JSON object with text, start and end.")
    return fields


def _pair(fields: dict[str, Any]) -> Pair:
    return languages().pair(string_field(fields, "from"), string_field(fields, "to"))


def _panel(fields: dict[str, Any]) -> Panel:
    return panel_for(db(), person(), _pair(fields), click_from_json(fields), "best")


@blueprint.get("/health")
@allow("anyone")
def health() -> ResponseReturnValue:
    db().execute("SELECT 1 FROM people LIMIT 1")
    return {"status": "ok"}


@blueprint.post("/api/v1/rank")
@allow("learner")
def rank_word() -> ResponseReturnValue:
    fields = _fields()
    click, pair, ranker = click_from_json(fields), _pair(fields), string_field(fields, "ranker", "best")
    if ranker != "best":
        return rank(pair, click, ranker).to_dict()
    nameless = replace(click, id=None)
    key = key_for(pair, "rank", nameless)
    if not (answer := shared_answers().find(key)):
        shared_answers().keep(key, answer := rank(pair, nameless).to_dict())
    return ({} if click.id is None else {"id": click.id}) | dict(answer)


@blueprint.get("/api/v1/pairs")
@allow("learner")
def pairs() -> ResponseReturnValue:
    require_token()
    texts = texts_of(db(), person())
    choices = pair_choices(texts)
    likeliest = [(text.source, text.target) for text in texts[:1]] + [*choices.in_use, DEFAULT_PAIR]
    listed = (
        pair
        for pair in dict.fromkeys(likeliest + choices.starters)
        if pair in choices.in_use + choices.starters
    )
    return {
        "pairs": [
            {
                "from": pair[0],
                "to": pair[1],
                "name": " → ".join(language_name(c, str(get_locale())) for c in pair),
            }
            for pair in listed
        ]
    }


@blueprint.post("/api/v1/lookup")
@allow("learner")
def look_up() -> ResponseReturnValue:
    require_token()
    return _summary(_panel(_fields()))


@blueprint.post("/api/v1/ratings")
@allow("learner")
def save_rating() -> ResponseReturnValue:
    require_token()
    fields = _fields()
    showing = _panel(fields).first_showing
    rate(db(), person(), showing, string_field(fields, "translation"), string_field(fields, "rating"))
    return _summary(_panel(fields))


@blueprint.post("/api/v1/words")
@allow("learner")
def save_word() -> ResponseReturnValue:
    require_token()
    fields = _fields()
    panel, translation = _panel(fields), string_field(fields, "translation")
    word, gloss = panel.occurrence, ""
    if group := next(
        (group for group in panel.groups if translation in (row.text for row in group.rows)), None
    ):
        analysis, gloss = group.analysis, next(iter(group.glosses), "")
        word = replace(word, headword=panel.headwords[analysis], lemma=analysis.lemma, pos=analysis.pos)
    save_sense(db(), person(), word, translation, gloss)
    return _summary(panel)


@blueprint.post("/api/v1/texts")
@allow("learner")
def add_text() -> ResponseReturnValue:
    require_token()
    fields = _fields()
    pair, address = _pair(fields), string_field(fields, "address", "")
    document = open_document(string_field(fields, "html").encode(), "page.html", "utf-8")
    text_id = add_page_once(db(), person(), document, pair, address if is_address(address) else "")
    return {"id": text_id, "path": url_for("reader.page", text_id=text_id)}


def _summary(panel: Panel) -> dict[str, Any]:
    """What the reader's panel has in view."""
    result, word = panel.result, panel.occurrence

    @cache
    def saved_under(headword: str) -> set[str]:
        state = word_state(db(), person(), word.source, word.target, headword)
        return {sense["translation"] for sense in state["senses"]}

    def is_saved(headword: str, texts: list[str]) -> bool:
        return not saved_under(headword).isdisjoint(texts)

    def sense(group: SenseGroup) -> dict[str, Any]:
        return {
            "lemma": group.analysis.lemma,
            "gloss": "; ".join(group.glosses[:2]),
            "suggestion": group.is_suggestion,
            "saved": is_saved(panel.headwords[group.analysis], [row.text for row in group.rows]),
            "translations": [{"text": row.text, "rating": row.rating} for row in group.rows],
        }

    parts = (
        {"text": panel.joined_parts, "saved": is_saved(word.headword, [panel.joined_parts])}
        if result.parts
        else None
    )
    return {
        "lemma": result.lemma,
        "pos": result.pos,
        "pronunciation": panel.word.pronunciation if panel.word else "",
        "sentence": word.sentence,
        "senses": list(map(sense, panel.layout.in_view)),
        "parts": parts,
        "english": [row.text for row in result.english.translations[:3]] if result.english else [],
        "definitions": list(result.definitions),
    }
