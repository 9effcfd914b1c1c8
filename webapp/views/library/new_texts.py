"""Making a text of what was pasted, uploaded or linked to."""

import sqlite3
import threading
from collections.abc import Sequence

from flask import Blueprint, flash, jsonify, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import get_locale, gettext

from ordvis import limits as engine_limits
from ordvis.documents.address import is_address
from ordvis.documents.reader import Document, open_address, open_document
from ordvis.errors import UserError
from ordvis.resources.codes import language_name
from ordvis.resources.language_detection import suggest_pair
from webapp import limits
from webapp.http.access import allow
from webapp.http.context import db, is_classroom, is_from_network, languages, may, message_of, person
from webapp.http.current_text import form_digest
from webapp.http.errors import storage_message
from webapp.library.addresses import set_address
from webapp.library.repeated_forms import record_form, text_changed_by
from webapp.library.texts import add_book
from webapp.store.database import writing
from webapp.views.library.home import home
from webapp.views.library.pair_choices import DEFAULT_PAIR_NAME

blueprint = Blueprint("new_texts", __name__)
_SAMPLE_CHARACTERS = 2_000
_OPENING_CHARACTERS = 160
_fetches = threading.Semaphore(limits.FETCHES)


@blueprint.url_value_preprocessor
def _allow_large_file(_endpoint: str | None, _values: object) -> None:
    # Set this early because the CSRF check reads the form before the view runs.
    if may("learner"):
        request.max_content_length = engine_limits.DOCUMENT_BYTES + limits.REQUEST_BYTES


@blueprint.post("/texts")
@allow("learner")
def create() -> ResponseReturnValue:
    # Browsers send a text box's line ends as CRLF, whatever was pasted.
    body = request.form.get("text", "").replace("\r\n", "\n")
    title = request.form.get("title", "")
    try:
        pair = languages().pair(*languages().pair_codes(request.form.get("pair", DEFAULT_PAIR_NAME)))
        if not request.files.get("file") and is_address(body):
            text_id = _import(_fetched_document(body.strip()), title, pair.source, pair.target, body.strip())
        elif not request.files.get("file"):
            text_id = _add_once(title, [("", body)], pair.source, pair.target)
        elif body.strip():
            raise UserError(
                "You gave both a text and a file. To read the file, empty the text box and choose the file "
                "again."
            )
        else:
            text_id = _import(_uploaded_document(), title, pair.source, pair.target)
    except UserError as error:
        return home(message_of(error)), 400
    except sqlite3.OperationalError as error:
        # The form comes back, so that a full disk does not cost the pasted text.
        return home(storage_message(error)), 503
    return redirect(url_for("reader.page", text_id=text_id), 303)


@blueprint.post("/ui/texts/preview")
@allow("learner")
def preview() -> ResponseReturnValue:
    """The start of a chosen file, which reveals a wrong encoding, and a sample for guessing its language."""
    document = _uploaded_document()
    opening = " ".join(document.chapters[0].text.lstrip()[:_OPENING_CHARACTERS].split())
    return jsonify(opening=opening, sample=_sample_of(document))


def _uploaded_document() -> Document:
    upload = request.files["file"]
    # One byte more than the limit is read, so that open_document can tell that the file is too large.
    data = upload.read(engine_limits.DOCUMENT_BYTES + 1)
    return open_document(data, upload.filename or "", request.form.get("encoding"))


def _fetched_document(address: str) -> Document:
    """Fetch a document. Only a few fetches run at once, since each holds a thread that clicks may need."""
    if not _fetches.acquire(blocking=False):
        raise UserError("Ordvis is busy fetching other addresses. Try again in a moment.")
    try:
        return open_address(address, public_only=is_classroom() or is_from_network())
    finally:
        _fetches.release()


def _sample_of(document: Document) -> str:
    """A sample from the middle, since a book often begins and ends with notes in another language."""
    whole = "\n".join(chapter.text for chapter in document.chapters)
    start = max(0, (len(whole) - _SAMPLE_CHARACTERS) // 2)
    return whole[start : start + _SAMPLE_CHARACTERS]


def _import(document: Document, title: str, source: str, target: str, address: str = "") -> int:
    # The language is detected only if the user has not changed the pair that the form preselected.
    is_preset = request.form.get("preset") == request.form.get("pair", "")
    found = suggest_pair(languages(), _sample_of(document), (source, target)) if is_preset else None
    if found and found.target:
        source, target = found.language, found.target
    chapters = [(chapter.title, chapter.text) for chapter in document.chapters]
    text_id = _add_once(
        title.strip() or document.title[: engine_limits.TITLE_CHARACTERS], chapters, source, target, address
    )
    if found and not found.target:
        flash(
            gettext(
                "This looks like %(language)s, for which no dictionary is installed. Once there is one, "
                "choose it under Contents → Edit or rename.",
                language=language_name(found.language, str(get_locale())),
            )
        )
    return text_id


def _add_once(
    title: str, chapters: Sequence[tuple[str, str]], source: str, target: str, address: str = ""
) -> int:
    """Add the text, unless this same form has already added it.

    Each rendering of the form has a key of its own, so the same text can still be added again on purpose.
    """
    # A web page may change between two presses of the button, so its content is left out of the digest. Its
    # address is already among the form's fields.
    digest = form_digest(*(() if address else (body for _, body in chapters)))
    with writing(db()):
        text_id = text_changed_by(db(), digest) if "form_key" in request.form else None
        if text_id is None:
            text_id = add_book(db(), person(), title, chapters, source, target)
            record_form(db(), text_id, digest)
            if address:
                set_address(db(), text_id, address)
    return text_id
