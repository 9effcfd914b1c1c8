"""The "card": a signed record of what a person was shown, which comes back with a rating or a decision."""

from flask import current_app, request
from itsdangerous import BadData, URLSafeSerializer

from ordvis.errors import UserError
from webapp.annotation.decisions import decide
from webapp.annotation.ratings import Item, Showing, checked_translation, item_id
from webapp.annotation.spellings import spelling_for
from webapp.http.context import db, person
from webapp.store.database import writing


def _serializer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="showing")


def signed(showing: Showing) -> str:
    """Make the card for what was shown. It holds all that is needed to store a rating later."""
    word = showing.lemma, showing.pos, showing.shown
    fields = [person(), showing.item.columns, *word, showing.place, showing.task, showing.analyses]
    return _serializer().dumps(fields)


def verified(card: str) -> Showing:
    try:
        owner, item, lemma, pos, shown, place, task, *rest = _serializer().loads(card)
    except BadData:
        owner = None
    if owner != person():
        raise UserError("The page was out of date, so nothing was changed. Reload it and try again.")
    # A rating that has waited in a browser since an older version has a card without the analyses.
    analyses = {text: tuple(analysis) for text, analysis in dict(*rest).items()}
    return Showing(Item(*item), lemma, pos, tuple(shown), place, task, analyses)


def settle_from_form() -> None:
    form = request.form
    showing = verified(form["card"])
    translation = checked_translation(form.get("other", "").strip() or form.get("translation", ""))
    with writing(db()):
        item = item_id(db(), showing.item)
        decide(db(), person(), item, spelling_for(db(), item, translation, showing.shown), form["rating"])
