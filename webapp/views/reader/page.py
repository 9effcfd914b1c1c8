"""A page of a text, the word panel, and "Why?"."""

from itertools import chain, islice

from flask import Blueprint, abort, current_app, render_template, request
from flask.sansio.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from ordvis.pair import Pair
from ordvis.pipeline import rank
from ordvis.ranking.click import Click
from ordvis.ranking.rankers.learned import suits_encoder
from webapp import limits
from webapp.http.access import allow
from webapp.http.context import db, may, person
from webapp.http.current_text import open_page, text_with_page
from webapp.http.signing import settle_from_form, verified
from webapp.library.addresses import address_of
from webapp.library.assignments import is_assigned
from webapp.library.chosen_lemmas import WordLocation
from webapp.library.clicks import record_click
from webapp.library.progress import record_progress
from webapp.library.texts import Text, page_body
from webapp.reading.graph_layout import WIDTH, draw
from webapp.reading.lemmas import correct_lemma
from webapp.reading.page import groups_of, runs_of
from webapp.reading.page_markup import page_markup
from webapp.reading.prefetch import Prefetcher, encoding
from webapp.reading.readings import readings_of
from webapp.reading.reasons import decision_of
from webapp.reading.saved_words import record_page_read
from webapp.reading.word_status import marks_of
from webapp.store.database import writing
from webapp.views.reader.clicks import click_asked, ranker_asked, span_asked
from webapp.views.reader.fragments import for_this_reader
from webapp.views.reader.panel import panel_fragment, rendering_panels, with_chosen_lemma

blueprint = Blueprint("reader", __name__)
# The most words that are looked up together when they are selected.
_LONGEST_PHRASE = 8


@blueprint.record_once
def _set_up_background_work(state: BlueprintSetupState) -> None:
    shared = state.app.extensions
    shared["prefetcher"] = Prefetcher(shared["connections"], shared["traffic"].wait_until_idle)


def _prefetch(pair: Pair, text: Text, number: int, body: str) -> None:
    """Prepare the next page first, then this page's panels, and last the spellings of the whole book."""
    prefetcher: Prefetcher = current_app.extensions["prefetcher"]
    if text.pages > 1:
        prefetcher.add_spellings(pair, text, number)
    panels = rendering_panels(pair, text, number, body)
    prefetcher.add_panels(person(), chain(encoding(pair, body), panels))
    # A pair's first panel loads its models and the templates, so one is prepared however many are reading.
    # Otherwise the first clicks of a class would all do that loading at once, and wait for seconds.
    prefetcher.add((pair.source, pair.target), islice(panels, 1))
    if number < text.pages:
        prefetcher.add_page(pair, text, number + 1)


def _click_asked(body: str) -> Click:
    return click_asked(body, alone="alone" in request.args)


@blueprint.get("/texts/<id:text_id>", defaults={"number": 1})
@blueprint.get("/texts/<id:text_id>/<id:number>")
@allow("learner")
def page(text_id: int, number: int) -> str:
    text, pair, body = open_page(text_id, number)
    # A link from a search names its hit.
    hit = span_asked() if "start" in request.args else None
    marks, readings = marks_of(db(), person(), pair, text, number, body), readings_of(pair, body)
    _prefetch(pair, text, number, body)
    return render_template(
        "reader/page.html",
        text=text,
        number=number,
        words=page_markup(groups_of(pair, body, hit), marks, readings),
        address=address_of(db(), text),
        is_hit=hit is not None,
        longest_phrase=_LONGEST_PHRASE,
        has_readings=bool(readings),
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
    body = page_body(db(), text, number)
    # The browser sends the clicks of several seconds together.
    cards = request.form.getlist("card")
    if len(cards) > limits.COUNTED_CLICKS:
        abort(400)
    # A passage may have been edited since it was clicked. The other clicks still count.
    if not (showings := [showing for showing in map(verified, cards) if showing.item.passage in body]):
        abort(400)
    with writing(db()):
        for showing in showings:
            record_click(db(), person(), text, showing.lemma, showing.pos, next(iter(showing.shown), ""))
    return "", 204


@blueprint.get("/ui/texts/<id:text_id>/<id:number>/word")
@allow("learner")
def word(text_id: int, number: int) -> str:
    text, pair, body = open_page(text_id, number)
    return for_this_reader(panel_fragment(pair, text, number, _click_asked(body), ranker_asked()))


@blueprint.post("/ui/texts/<id:text_id>/<id:number>/lemma")
@allow("learner")
def set_lemma(text_id: int, number: int) -> str:
    text, pair, body = open_page(text_id, number)
    lemma, pos = ("", "") if "reset" in request.form else (request.form["lemma"].strip(), request.form["pos"])
    click = Click(body, span_asked(), lemma, pos)
    correct_lemma(db(), pair, WordLocation(text.id, person(), number, *click.span), click, ranker_asked())
    return word(text_id, number)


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
    click, _ = with_chosen_lemma(text, number, _click_asked(body))
    ranking = rank(pair, click, ranker_asked())
    # A pair that goes through English is ranked in English, so that ranking is the one to explain.
    ranking = ranking.english or ranking
    return render_template(
        "reader/why.html",
        text=text,
        ranking=ranking,
        drawing=draw(ranking),
        decision=decision_of(ranking),
        width=WIDTH,
    )
