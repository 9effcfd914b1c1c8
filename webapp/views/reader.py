"""A page of a text, the word panel, and "Why?"."""

from dataclasses import asdict

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp import limits
from webapp.annotation.decisions import decide
from webapp.annotation.ratings import checked_translation, item_id
from webapp.languages.pair import Pair
from webapp.library.assignments import is_assigned
from webapp.library.chosen_lemmas import Spot, choose_lemma, chosen_lemma
from webapp.library.clicks import record_click
from webapp.library.progress import record_progress
from webapp.library.texts import Text, page_body
from webapp.ranking.click import Click
from webapp.ranking.learned import suits_encoder
from webapp.ranking.rank import rank
from webapp.reading.drawing import WIDTH, draw
from webapp.reading.keeping import record_page_read, standing_of
from webapp.reading.marks import marks_of
from webapp.reading.page import runs_of
from webapp.reading.panel import Panel, panel_for
from webapp.reading.reasons import certainty_of, decision_of
from webapp.reading.substitutes import click_for_substitutes, may_have_substitutes
from webapp.reading.warming import Warmer
from webapp.store.database import writing
from webapp.text.words import Span
from webapp.views.access import allow
from webapp.views.library import readable_text
from webapp.views.ratings import sealed, unsealed
from webapp.views.shared import db, languages, may, person

blueprint = Blueprint("reader", __name__)
_warmer = Warmer()


def text_with_page(text_id: int, number: int) -> Text:
    text = readable_text(text_id)
    return text if number <= text.pages else abort(404)


def open_page(text_id: int, number: int) -> tuple[Text, Pair, str]:
    text = text_with_page(text_id, number)
    return text, languages().pair(text.source, text.target), page_body(db(), text, number)


def _spot(text: Text, number: int, body: str) -> Spot:
    click = Click(body, Span(request.args.get("start", -1, int), request.args.get("end", -1, int)))
    return Spot(text.id, person(), number, *click.span)


def _click(spot: Spot, body: str) -> Click:
    """What was asked for, or else what the reader has set for this spot."""
    asked, alone = (
        (request.args.get("lemma", "").strip(), request.args.get("pos", "")),
        "alone" in request.args,
    )
    lemma, pos = asked if any(asked) or alone else chosen_lemma(db(), spot)
    return Click(body, Span(spot.start, spot.end), lemma, pos, alone=alone)


def ranker_asked() -> str:
    return request.args.get("ranker", "best")


@blueprint.get("/texts/<id:text_id>", defaults={"number": 1})
@blueprint.get("/texts/<id:text_id>/<id:number>")
@allow("learner")
def page(text_id: int, number: int) -> str:
    text, pair, body = open_page(text_id, number)
    runs = list(runs_of(pair, body))
    _warmer.warm(person(), pair, body)
    return render_template(
        "reader/page.html",
        text=text,
        number=number,
        runs=runs,
        marks=marks_of(db(), person(), pair, text, number, body),
        longest_note=limits.NOTE_CHARACTERS,
        offers_encoder=may("teacher") and pair.encoder is None and suits_encoder(pair),
        is_followed=not may("teacher") and is_assigned(db(), text),
    )


@blueprint.post("/ui/texts/<id:text_id>/<id:number>/progress")
@allow("learner")
def progress(text_id: int, number: int) -> ResponseReturnValue:
    record_progress(db(), person(), text_with_page(text_id, number), number, "saw_end" in request.form)
    if "saw_end" in request.form:
        _, pair, body = open_page(text_id, number)
        record_page_read(db(), person(), text_id, number, sum(bool(run.span) for run in runs_of(pair, body)))
    return "", 204


@blueprint.post("/ui/texts/<id:text_id>/<id:number>/click")
@allow("learner")
def count_click(text_id: int, number: int) -> ResponseReturnValue:
    text = text_with_page(text_id, number)
    showing = unsealed(request.form["card"])
    if showing.item.passage not in page_body(db(), text, number):
        abort(400)
    record_click(db(), person(), text, showing.lemma, showing.pos, next(iter(showing.shown), ""))
    return "", 204


def _substitutes_url(text: Text, number: int, body: str, panel: Panel) -> str:
    """Empty where there can be none. A text read with a thesaurus as its dictionary shows them already."""
    if text.source == text.target or not may_have_substitutes(panel.first_reading):
        return ""
    click = click_for_substitutes(body, panel.spans, panel.first_reading)
    asked = {**click.span._asdict(), "lemma": click.lemma, "pos": click.pos, "ranker": ranker_asked()}
    return url_for("substitutes.section", text_id=text.id, number=number, **asked)


@blueprint.get("/ui/texts/<id:text_id>/<id:number>/word")
@allow("learner")
def word(text_id: int, number: int) -> str:
    text, pair, body = open_page(text_id, number)
    spot = _spot(text, number, body)
    click = _click(spot, body)
    panel = panel_for(db(), person(), pair, click, ranker_asked())
    headwords = dict.fromkeys([panel.met.headword, *panel.headwords.values()])
    return render_template(
        "reader/panel.html",
        text=text,
        number=number,
        pair=pair,
        click=click,
        ranker=ranker_asked(),
        panel=panel,
        certainty=certainty_of(panel.ranking),
        is_chosen=any(chosen_lemma(db(), spot)),
        card=sealed(panel.showing),
        substitutes_url=_substitutes_url(text, number, body, panel),
        met=asdict(panel.met),
        standings=[standing_of(db(), person(), text.source, text.target, key) for key in headwords],
        is_as_in_text=not request.args.keys() & {"lemma", "pos", "alone"}
        and (panel.is_expression or body[slice(*click.span)].isalpha()),
    )


@blueprint.post("/ui/texts/<id:text_id>/<id:number>/lemma")
@allow("learner")
def set_lemma(text_id: int, number: int) -> str:
    text, _, body = open_page(text_id, number)
    spot = _spot(text, number, body)
    lemma, pos = ("", "") if "reset" in request.form else (request.form["lemma"].strip(), request.form["pos"])
    checked = Click(body, Span(spot.start, spot.end), lemma, pos)
    choose_lemma(db(), spot, checked.lemma, checked.pos)
    return word(text_id, number)


def settle_from_form() -> None:
    form = request.form
    item = unsealed(form["card"]).item
    translation = checked_translation(form.get("other", "").strip() or form.get("translation", ""))
    with writing(db()):
        decide(db(), person(), item_id(db(), item), translation, form["rating"])


@blueprint.post("/ui/texts/<id:text_id>/<id:number>/settle")
@allow("teacher")
def settle(text_id: int, number: int) -> str:
    text_with_page(text_id, number)
    settle_from_form()
    return word(text_id, number)


@blueprint.get("/ui/texts/<id:text_id>/<id:number>/why")
@allow("learner")
def why(text_id: int, number: int) -> str:
    text, pair, body = open_page(text_id, number)
    ranking = rank(pair, _click(_spot(text, number, body), body), ranker_asked()).ranking
    return render_template(
        "reader/why.html",
        text=text,
        ranking=ranking,
        drawing=draw(ranking),
        decision=decision_of(ranking),
        width=WIDTH,
    )
