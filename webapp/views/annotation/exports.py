"""A teacher's downloads of gold sets and raw ratings, and the upload that imports ratings."""

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import format_decimal, gettext

from ordvis.errors import UserError
from ordvis.resources.temporary_folders import scratch_folder
from ordvis.spreadsheets.dates import DATE_ORDERS
from ordvis.util.files import ENCODINGS
from webapp import limits
from webapp.annotation.background_work import run_in_child_if_large
from webapp.annotation.downloads import CompressedExport, gold_download, raw_download
from webapp.annotation.exports import GOLD_FORMATS
from webapp.annotation.gold import WEIGHTS, GoldChoice, first_gold_rows, without_private
from webapp.annotation.importing import import_file
from webapp.annotation.privacy import has_accounts
from webapp.annotation.raw_parsing import ImportOptions
from webapp.annotation.reliability import gold_warnings
from webapp.http.access import allow
from webapp.http.context import db, languages
from webapp.http.traffic import traffic
from webapp.views.annotation.selection import selection

blueprint = Blueprint("exports", __name__)
blueprint.app_context_processor(lambda: {"encodings": ENCODINGS})
_PREVIEWED = 10
# The smallest size of a rating in a file, which is that in XLSX. It is used to estimate an upload's number of
# ratings.
_LEAST_BYTES_A_RATING = 50


@blueprint.url_value_preprocessor
def _allow_large_upload(endpoint: str | None, _values: object) -> None:
    # Set this early because the CSRF check reads the form before the view runs.
    if endpoint == "exports.upload":
        request.max_content_length = limits.RATINGS_FILE_BYTES


@blueprint.app_template_global()
def has_private_passages() -> bool:
    return has_accounts(db())


def _choice() -> GoldChoice:
    kind = request.args.get("gold", "all")
    least = request.args.get("min_raters", type=int) if request.args.get("min_raters") else 1
    if kind not in WEIGHTS:
        abort(400)
    if least is None or not 1 <= least <= limits.GOLD_MINIMUM_RATERS:
        raise UserError(
            "The minimum number of raters must be from 1 to %(most)s.", most=limits.GOLD_MINIMUM_RATERS
        )
    private = {"yes": True, "no": False}.get(request.args.get("private", ""))
    return GoldChoice(kind, without_private(db(), selection(), private), least)


def _sent(download: CompressedExport, name: str, stem: str) -> ResponseReturnValue:
    response = Response(download.pieces(), mimetype=GOLD_FORMATS[name].media_type)
    response.headers.set("Content-Disposition", "attachment", filename=stem + GOLD_FORMATS[name].suffix)
    response.content_length, response.cache_control.no_cache = download.size, True
    return response


@blueprint.get("/ui/gold")
@allow("teacher")
def preview() -> str:
    traffic().leave()
    choice = _choice()
    count, rows = first_gold_rows(db(), choice, _PREVIEWED)
    warnings = [
        gettext(template, **{name: format_decimal(number) for name, number in numbers.items()})
        for template, numbers in gold_warnings(db(), choice)
    ]
    return render_template(
        "ratings/preview.html", count=count, rows=rows, withheld=choice.selection.withheld, warnings=warnings
    )


@blueprint.get("/ratings/gold")
@allow("teacher")
def gold() -> ResponseReturnValue:
    name, choice = request.args.get("format", "csv"), _choice()
    if name not in GOLD_FORMATS:
        abort(400)
    traffic().leave()
    instance = languages().instance
    return _sent(
        run_in_child_if_large(instance, gold_download, instance, name, choice),
        name,
        f"ordvis-gold-{choice.kind}",
    )


@blueprint.get("/ratings/raw")
@allow("teacher")
def raw() -> ResponseReturnValue:
    if (name := request.args.get("format", "csv")) not in ("csv", "xlsx"):
        abort(400)
    traffic().leave()
    download = run_in_child_if_large(
        languages().instance, raw_download, name, request.args.get("names") == "yes"
    )
    return _sent(download, name, "ordvis-ratings")


@blueprint.post("/ratings/import")
@allow("teacher")
def upload() -> ResponseReturnValue:
    if not (file := request.files.get("file")):
        raise UserError("Choose a CSV, TSV or XLSX file to import.")
    options = ImportOptions(request.form.get("encoding") or None, request.form.get("date_order") or None)
    if options.date_order not in (None, *DATE_ORDERS):
        abort(400)
    traffic().leave()
    instance = languages().instance
    # The upload is saved to a file, so that only the process that parses it holds it in memory.
    with scratch_folder(instance) as scratch:
        file.save(path := scratch / "upload")
        rows = path.stat().st_size // _LEAST_BYTES_A_RATING
        summary = run_in_child_if_large(
            instance, import_file, instance, path, file.filename or "", options, ratings=rows
        )
    counts = summary._asdict()
    flash(gettext("Ratings: %(added)s added, %(changed)s changed, %(unchanged)s unchanged.", **counts))
    if summary.kept_native:
        flash(
            gettext(
                "People whose native languages in the file were ignored, because their accounts say "
                "otherwise: %(kept_native)s.",
                **counts,
            )
        )
    return redirect(url_for("ratings.overview"), 303)
