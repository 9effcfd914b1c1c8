"""A teacher's downloads of gold sets and raw ratings, and the upload that takes ratings back."""

import codecs
import io
from functools import partial

from flask import Blueprint, abort, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from webapp import limits
from webapp.annotation.card import data_card
from webapp.annotation.exports import GOLD_FORMATS
from webapp.annotation.gold import WEIGHTS, GoldChoice, gold_rows
from webapp.annotation.importing import import_ratings
from webapp.annotation.raw import raw_file, raw_rows
from webapp.errors import UserError
from webapp.views.access import allow
from webapp.views.selection import selection
from webapp.views.shared import db, languages

blueprint = Blueprint("exports", __name__)
_PREVIEWED = 10


@blueprint.url_value_preprocessor
def _allow_large_upload(endpoint: str | None, _values: object) -> None:
    # Set this early because the CSRF check reads the form before the view runs.
    if endpoint == "exports.upload":
        request.max_content_length = limits.RATINGS_FILE_BYTES


def _choice() -> GoldChoice:
    kind = request.args.get("gold", "all")
    least = request.args.get("min_raters", type=int) if request.args.get("min_raters") else 1
    if kind not in WEIGHTS:
        abort(400)
    if least is None or not 1 <= least <= limits.GOLD_MINIMUM_RATERS:
        raise UserError("The minimum of raters must be from 1 to %(most)s.", most=limits.GOLD_MINIMUM_RATERS)
    return GoldChoice(kind, selection(), least)


def _download(data: bytes, name: str, stem: str) -> ResponseReturnValue:
    # A download is opened by a double click, and Excel reads UTF-8 only after a byte order mark.
    data = (codecs.BOM_UTF8 if name == "csv" else b"") + data
    return send_file(io.BytesIO(data), GOLD_FORMATS[name].media_type, True, stem + GOLD_FORMATS[name].suffix)


@blueprint.get("/ui/gold")
@allow("teacher")
def preview() -> str:
    rows = list(gold_rows(db(), *_choice()))
    return render_template("ratings/preview.html", count=len(rows), rows=rows[:_PREVIEWED])


@blueprint.get("/ratings/gold")
@allow("teacher")
def gold() -> ResponseReturnValue:
    name, choice = request.args.get("format", "csv"), _choice()
    if name not in GOLD_FORMATS:
        abort(400)
    rows = list(gold_rows(db(), *choice))
    data = GOLD_FORMATS[name].write(rows, partial(data_card, db(), languages(), choice, rows))
    return _download(data, name, f"ordvis-gold-{choice.kind}")


@blueprint.get("/ratings/raw")
@allow("teacher")
def raw() -> ResponseReturnValue:
    if (name := request.args.get("format", "csv")) not in ("csv", "xlsx"):
        abort(400)
    rows = raw_rows(db(), request.args.get("names") == "yes")
    return _download(raw_file(rows, name == "xlsx"), name, "ordvis-ratings")


@blueprint.post("/ratings/import")
@allow("teacher")
def upload() -> ResponseReturnValue:
    if not (file := request.files.get("file")):
        raise UserError("Choose a CSV, TSV or XLSX file to import.")
    summary = import_ratings(db(), languages(), file.read(), file.filename or "")
    counts = summary._asdict()
    flash(gettext("Ratings: %(added)s added, %(changed)s changed, %(unchanged)s unchanged.", **counts))
    if summary.kept_native:
        flash(
            gettext("People who keep the native languages set in their accounts: %(kept_native)s.", **counts)
        )
    return redirect(url_for("ratings.overview"), 303)
