"""Rendering a part of the word panel once, and sharing it between the readers of a text.

The shared HTML has placeholders for everything personal, and they are filled in for each request.
"""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from flask_babel import get_locale
from jinja2.utils import htmlsafe_json_dumps

from ordvis.pair import Pair
from webapp.annotation.decisions import decisions_on
from webapp.annotation.ratings import Showing, ratings_of
from webapp.http.context import db, may, person, shared_answers
from webapp.http.signing import signed
from webapp.languages.shared_answers import AnswerKey, key_for
from webapp.reading.saved_words import word_state

# The placeholders are random, so that no text or dictionary can contain one. Pass them to the template.
PLACEHOLDERS = {name: secrets.token_hex(12) for name in ("card", "full_card", "word_states")}


class Fragment(NamedTuple):
    html: str
    # What is on screen at first, and with "more" opened. Each is signed as a card.
    showing: Showing
    full_showing: Showing
    # The teacher's decisions that the HTML shows.
    decisions: dict[str, str]
    # Whether the HTML shows ratings. These are the reader's own, so it is then not shared.
    has_ratings: bool
    # The words whose status and saved senses the browser is told.
    headwords: tuple[str, ...] = ()


def fragment_key(pair: Pair, *question: object) -> AnswerKey:
    return key_for(pair, str(get_locale()), may("teacher"), *question)


def shared_fragment(key: AnswerKey) -> Fragment | None:
    """The cached fragment, unless the reader has rated the word or a teacher's decision has changed."""
    found: Fragment | None = shared_answers().find(key)
    if not found or ratings_of(db(), person(), found.showing.item):
        return None
    return found if found.decisions == decisions_on(db(), found.showing.item) else None


def new_fragment(key: AnswerKey, render: Callable[[], Fragment]) -> Fragment:
    fragment = render()
    if not fragment.has_ratings:
        shared_answers().keep(key, fragment)
    return fragment


def for_this_reader(fragment: Fragment) -> str:
    html, item = fragment.html, fragment.showing.item
    for name, showing in (("card", fragment.showing), ("full_card", fragment.full_showing)):
        if PLACEHOLDERS[name] in html:
            html = html.replace(PLACEHOLDERS[name], signed(showing))
    states = [word_state(db(), person(), item.source, item.target, word) for word in fragment.headwords]
    return html.replace(PLACEHOLDERS["word_states"], htmlsafe_json_dumps(states))
