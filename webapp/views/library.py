"""The first page: pasting or importing a text, the samples, and the saved texts."""

import sqlite3

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from werkzeug.datastructures import FileStorage

from webapp import limits
from webapp.errors import UserError
from webapp.languages.codes import pair_codes
from webapp.languages.guessing import suggest_pair
from webapp.library import deleting
from webapp.library.assignments import assigned_texts
from webapp.library.progress import progress_of
from webapp.library.samples import samples
from webapp.library.texts import add_book, add_text, texts_of
from webapp.text.documents import SUFFIXES, Document, open_document
from webapp.views.access import allow
from webapp.views.failures import storage_message
from webapp.views.known_words import shares_for
from webapp.views.shared import db, languages, may, message_of, person
from webapp.views.texts import own_text

blueprint = Blueprint("library", __name__)


@blueprint.url_value_preprocessor
def _allow_large_file(endpoint: str | None, _values: object) -> None:
    # Set this early because the CSRF check reads the form before the view runs.
    if endpoint == "library.create" and may("learner"):
        request.max_content_length = limits.DOCUMENT_BYTES + limits.REQUEST_BYTES


@blueprint.get("/")
@allow("learner")
def home(error: str = "") -> str:
    deleting.purge(db())
    texts = texts_of(db(), person())
    assigned = assigned_texts(db())
    last_pair = next((f"{text.source}-{text.target}" for text in texts + assigned), "nn-en")
    return render_template(
        "library/home.html",
        texts=texts,
        assigned=assigned,
        progress=progress_of(db(), person()),
        shares=shares_for(texts + assigned),
        deleted=deleting.deleted_texts(db(), person()),
        days_kept=deleting.DAYS_KEPT,
        suffixes=sorted(SUFFIXES),
        samples=samples(),
        pairs=languages().pairs(),
        chosen=request.values.get("pair", last_pair),
        error=error,
    )


@blueprint.post("/texts")
@allow("learner")
def create() -> ResponseReturnValue:
    # Browsers send a text box's line ends as CRLF, whatever was pasted.
    body = request.form.get("text", "").replace("\r\n", "\n")
    title = request.form.get("title", "")
    try:
        pair = languages().pair(*pair_codes(request.form.get("pair", "nn-en")))
        if not (upload := request.files.get("file")):
            text_id = add_text(db(), person(), title, body, pair.source, pair.target)
        elif body.strip():
            raise UserError(
                "There is both a text and a file. To read the file, empty the box and choose the file again."
            )
        else:
            text_id = _import(upload, title, pair.source, pair.target)
    except UserError as error:
        return home(message_of(error)), 400
    except sqlite3.OperationalError as error:
        # The form comes back, so that a full disk does not cost the pasted text.
        return home(storage_message(error)), 503
    return redirect(url_for("reader.page", text_id=text_id), 303)


def _import(upload: FileStorage, title: str, source: str, target: str) -> int:
    # One byte more than the limit, so that the reader sees that it is passed.
    document = open_document(upload.read(limits.DOCUMENT_BYTES + 1), upload.filename or "")
    # The form sends the pair that it came with, until the user touches the choice.
    if request.form.get("preset") == request.form.get("pair", ""):
        found = suggest_pair(languages(), _middle_of(document), (source, target))
        if found and found.target:
            source, target = found.language, found.target
    chapters = [(chapter.title, chapter.text) for chapter in document.chapters]
    title = title.strip() or document.title[: limits.TITLE_CHARACTERS]
    return add_book(db(), person(), title, chapters, source, target)


def _middle_of(document: Document) -> str:
    """A book often begins and ends with a publisher's notes in another language."""
    whole = "\n".join(chapter.text for chapter in document.chapters)
    return whole[max(0, len(whole) // 2 - 1_000) :]


@blueprint.post("/samples/<name>")
@allow("learner")
def open_sample(name: str) -> ResponseReturnValue:
    sample = samples().get(name) or abort(404)
    saved = (text.id for text in texts_of(db(), person()) if text.title == sample.title)
    text_id = next(saved, None) or add_text(db(), person(), sample.title, sample.body, sample.language, "en")
    return redirect(url_for("reader.page", text_id=text_id), 303)


@blueprint.post("/texts/<id:text_id>/delete")
@allow("learner")
def delete(text_id: int) -> ResponseReturnValue:
    deleting.delete_text(db(), own_text(text_id))
    return redirect(url_for(".home", deleted=text_id), 303)


@blueprint.post("/texts/<id:text_id>/restore")
@allow("learner")
def restore(text_id: int) -> ResponseReturnValue:
    deleting.restore_text(db(), person(), text_id)
    flash(gettext("“%(title)s” is back.", title=own_text(text_id).title))
    return redirect(url_for(".home"), 303)
