"""The share of each text's words that the person knows, as the list of texts shows it."""

from typing import cast

from flask import Blueprint, current_app, render_template, request
from flask.blueprints import BlueprintSetupState

from webapp.http.access import allow
from webapp.http.context import db, languages, person
from webapp.library.assignments import readable_texts
from webapp.library.known_words import Share, share_of
from webapp.library.texts import Text
from webapp.library.word_counter import WordCounter

blueprint = Blueprint("known_words", __name__)


@blueprint.record_once
def _add_counter(state: BlueprintSetupState) -> None:
    found = state.app.extensions
    found["word_counter"] = WordCounter(found["languages"], found["traffic"].yield_to_requests)


def _counter() -> WordCounter:
    return cast(WordCounter, current_app.extensions["word_counter"])


def shares_for(texts: list[Text]) -> dict[Text, Share]:
    """Leaves out the texts that cannot be counted, so that no page waits for them."""
    pairs = languages().pairs()
    return {
        text: share_of(db(), person(), text)
        # A teacher's assigned text is listed twice.
        for text in dict.fromkeys(texts)
        if (text.source, text.target) in pairs and text.id not in _counter().failed
    }


@blueprint.get("/ui/texts/known")
@allow("learner")
def poll() -> str:
    """Show the shares, and start counting any text that is not fully counted.

    Because this request starts the count, counting resumes by itself after an edit or a restart.
    """
    asked = set(request.args.getlist("text", int))
    texts = [text for text in readable_texts(db(), person()) if text.id in asked]
    shares = shares_for(texts)
    for text, share in shares.items():
        if share.counted_pages < text.pages:
            _counter().count(text)
    return render_template("library/known.html", texts=texts, shares=shares)
