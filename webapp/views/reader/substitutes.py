"""The word panel's section "In other words", which the browser asks for once the translations are shown."""

import threading
from contextlib import ExitStack

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from ordvis.pair import Pair
from ordvis.ranking.click import Click
from webapp.http.access import allow
from webapp.http.context import db, languages, person
from webapp.http.current_text import text_with_page
from webapp.http.signing import settle_from_form
from webapp.http.traffic import traffic
from webapp.languages.shared_answers import AnswerKey
from webapp.library.texts import Text, page_body
from webapp.reading.substitutes import substitutes_for
from webapp.views.reader.clicks import click_asked, ranker_asked
from webapp.views.reader.fragments import (
    PLACEHOLDERS,
    Fragment,
    for_this_reader,
    fragment_key,
    new_fragment,
    shared_fragment,
)

blueprint = Blueprint("substitutes", __name__)
# Only a few of these requests run at once. A request holds a server thread even after its browser has given
# up, so while a thesaurus is being compiled they would otherwise take all threads and block clicks.
_request_slots = threading.BoundedSemaphore(4)
# Finding synonyms takes twice as long as a click, so it is done for one word at a time, and only when no
# click is waiting.
_search_lock = threading.Lock()
_WAIT_SECONDS = 0.3
# A server that is busy with clicks stays so for a while, and tells the browser to wait this long.
_BUSY_SECONDS = 5


def _question(text_id: int, number: int) -> tuple[Text, Click]:
    text = text_with_page(text_id, number)
    return text, click_asked(page_body(db(), text, number))


def _section(pair: Pair, click: Click) -> str:
    def render() -> Fragment:
        found = substitutes_for(db(), person(), pair, click, ranker_asked())
        html = render_template("reader/substitutes.html", found=found, **PLACEHOLDERS)
        return Fragment(html, found.showing, found.showing, found.decisions, found.has_ratings)

    return for_this_reader(new_fragment(_key(pair, click), render))


def _key(pair: Pair, click: Click) -> AnswerKey:
    return fragment_key(pair, "substitutes", click, ranker_asked())


@blueprint.get("/ui/texts/<id:text_id>/<id:number>/substitutes")
@allow("learner")
def section(text_id: int, number: int) -> ResponseReturnValue:
    traffic().leave()
    text, click = _question(text_id, number)
    pair = languages().pair_if_open(text.source, text.source)
    if pair and (shared := shared_fragment(_key(pair, click))):
        return for_this_reader(shared)
    if traffic().is_busy():
        return "", 202, {"Retry-After": str(_BUSY_SECONDS)}
    with ExitStack() as held:
        if _request_slots.acquire(blocking=False):
            held.callback(_request_slots.release)
            if _search_lock.acquire(timeout=_WAIT_SECONDS):
                held.callback(_search_lock.release)
                if traffic().wait_until_quiet(_WAIT_SECONDS):
                    traffic().enter()
                    return _section(languages().pair(text.source, text.source), click)
    return "", 202, {"Retry-After": "1"}


@blueprint.post("/ui/texts/<id:text_id>/<id:number>/substitutes")
@allow("teacher")
def settle(text_id: int, number: int) -> str:
    text, click = _question(text_id, number)
    settle_from_form()
    return _section(languages().pair(text.source, text.source), click)
