"""Saving a rating, and the page that exports them."""

import codecs
import io
from dataclasses import astuple
from itertools import islice

from flask import Blueprint, abort, current_app, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from itsdangerous import BadData, URLSafeSerializer

from webapp.accounts.people import native_languages, set_native_languages
from webapp.annotation.exports import GOLD_FORMATS
from webapp.annotation.gold import WEIGHTS, gold_rows
from webapp.annotation.ratings import Item, Showing, rate, rating_counts
from webapp.errors import UserError
from webapp.languages.codes import language_code
from webapp.views.access import allow
from webapp.views.shared import db, languages, person

blueprint = Blueprint("ratings", __name__)
_PREVIEWED = 30


def _serializer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="showing")


def sealed(showing: Showing) -> str:
    """What was shown, signed. The page sends it back with a rating, which then needs nothing else."""
    return _serializer().dumps([person(), *astuple(showing)])


def unsealed(card: str) -> Showing:
    try:
        owner, item, lemma, pos, shown, place, task = _serializer().loads(card)
    except BadData:
        owner = None
    if owner != person():
        raise UserError("The page was out of date, so nothing was changed. Reload it and try again.")
    return Showing(Item(*item), lemma, pos, tuple(shown), place, task)


@blueprint.post("/ui/ratings")
@allow("learner")
def save() -> ResponseReturnValue:
    form = request.form
    rate(db(), person(), unsealed(form["card"]), form["translation"], form["rating"])
    return "", 204


@blueprint.get("/ratings")
@allow("learner")
def overview() -> str:
    natives = native_languages(db(), person())
    return render_template(
        "ratings/overview.html",
        counts=rating_counts(db()),
        rows=list(islice(gold_rows(db()), _PREVIEWED)),
        natives=natives,
        sources=sorted(natives | {source for source, _ in languages().pairs()}),
        formats=GOLD_FORMATS,
    )


@blueprint.post("/ratings/native")
@allow("learner")
def set_native() -> ResponseReturnValue:
    set_native_languages(db(), person(), map(language_code, request.form.getlist("language")))
    flash(gettext("Saved."))
    return redirect(url_for(".overview"), 303)


@blueprint.get("/ratings/gold")
@allow("teacher")
def export() -> ResponseReturnValue:
    name, kind = request.args.get("format", "csv"), request.args.get("gold", "all")
    if name not in GOLD_FORMATS or kind not in WEIGHTS:
        abort(400)
    # A download is opened by a double click, and Excel reads UTF-8 only after a byte order mark.
    data = (codecs.BOM_UTF8 if name == "csv" else b"") + GOLD_FORMATS[name].write(gold_rows(db(), kind))
    return send_file(io.BytesIO(data), GOLD_FORMATS[name].media_type, True, f"ordvis-gold-{kind}.{name}")
