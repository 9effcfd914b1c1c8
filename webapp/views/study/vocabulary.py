"""The word list, with its editing and its downloads."""

import codecs
import io
import math
from datetime import UTC, datetime

from flask import Blueprint, abort, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from webapp import limits
from webapp.http.access import allow
from webapp.http.context import db, person
from webapp.study.anki import anki_package
from webapp.study.cards import due_words
from webapp.study.listing import matching_words, recent_days, studied_languages
from webapp.study.vocabulary import SavedWord, delete_word, find_word, is_deleted, update_word
from webapp.study.word_files import words_csv

blueprint = Blueprint("vocabulary", __name__)
_PAGE_WORDS = 50


def own_word(word_id: int) -> SavedWord | None:
    """The person's word, or None if it has been deleted, perhaps by an earlier copy of this request."""
    word = find_word(db(), person(), word_id)
    return word if word or is_deleted(db(), word_id) else abort(404)


def _filters() -> dict[str, str]:
    return {key: request.args[key] for key in ("q", "status", "language") if request.args.get(key)}


def _back_to_list(anchor: str | None = None) -> ResponseReturnValue:
    query = {key: request.args.get(key) for key in ("q", "status", "language", "page")}
    return redirect(
        url_for(".page", _anchor=anchor, _method=None, _scheme=None, _external=None, **query), 303
    )


@blueprint.get("/words")
@allow("learner")
def page() -> str:
    filters = _filters()
    found = matching_words(db(), person(), *(filters.get(key, "") for key in ("q", "status", "language")))
    pages = max(1, math.ceil(len(found) / _PAGE_WORDS))
    number = min(max(1, request.args.get("page", 1, type=int)), pages)
    shown = (find_word(db(), person(), word) for word in found[(number - 1) * _PAGE_WORDS :][:_PAGE_WORDS])
    return render_template(
        "study/words.html",
        words=list(filter(None, shown)),
        count=len(found),
        number=number,
        pages=pages,
        filters=filters,
        studied=studied_languages(db(), person()),
        due=len(due_words(db(), person(), datetime.now(UTC))),
        days=recent_days(db(), person(), datetime.now(UTC).date()),
        note_characters=limits.NOTE_CHARACTERS,
    )


@blueprint.post("/words/<id:word_id>")
@allow("learner")
def change(word_id: int) -> ResponseReturnValue:
    word = own_word(word_id) or abort(404)
    note = request.form.get("note", word.note).replace("\r\n", "\n").strip()
    update_word(db(), person(), word.id, request.form.get("status", word.status), note)
    return _back_to_list(f"word-{word.id}")


@blueprint.post("/words/<id:word_id>/delete")
@allow("learner")
def delete(word_id: int) -> ResponseReturnValue:
    if word := own_word(word_id):
        delete_word(db(), person(), word.id)
        flash(gettext("Deleted the word “%(word)s”.", word=word.lemma))
    return _back_to_list()


@blueprint.get("/words/export.csv")
@allow("learner")
def spreadsheet() -> ResponseReturnValue:
    # Excel reads UTF-8 only after a byte order mark.
    data = codecs.BOM_UTF8 + words_csv(db(), person())
    return send_file(io.BytesIO(data), "text/csv", True, "ordvis-words.csv")


@blueprint.get("/words/export.apkg")
@allow("learner")
def anki() -> ResponseReturnValue:
    return send_file(
        io.BytesIO(anki_package(db(), person())), "application/octet-stream", True, "ordvis.apkg"
    )
