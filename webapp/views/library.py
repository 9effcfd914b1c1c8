"""The first page: pasting a text, the samples, and the saved texts."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from webapp.errors import UserError
from webapp.languages.codes import pair_codes
from webapp.library.assignments import assigned_texts, is_assigned
from webapp.library.progress import progress_of
from webapp.library.samples import samples
from webapp.library.texts import Text, add_text, delete_text, find_text, texts_of
from webapp.views.access import allow
from webapp.views.shared import db, languages, message_of, person

blueprint = Blueprint("library", __name__)


def own_text(text_id: int) -> Text:
    text = find_text(db(), text_id)
    return text if text and text.owner == person() else abort(404)


def readable_text(text_id: int) -> Text:
    """One's own text or an assigned one. To everyone else, teachers too, a private text does not exist."""
    text = find_text(db(), text_id)
    return text if text and (text.owner == person() or is_assigned(db(), text)) else abort(404)


@blueprint.get("/")
@allow("learner")
def home(error: str = "") -> str:
    texts = texts_of(db(), person())
    assigned = assigned_texts(db())
    last_pair = next((f"{text.source}-{text.target}" for text in texts + assigned), "nn-en")
    return render_template(
        "library/home.html",
        texts=texts,
        assigned=assigned,
        progress=progress_of(db(), person()),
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
    try:
        pair = languages().pair(*pair_codes(request.form.get("pair", "nn-en")))
        text_id = add_text(db(), person(), request.form.get("title", ""), body, pair.source, pair.target)
    except UserError as error:
        return home(message_of(error)), 400
    return redirect(url_for("reader.page", text_id=text_id), 303)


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
    text = own_text(text_id)
    delete_text(db(), text)
    flash(gettext("Deleted “%(title)s”. Its ratings are kept.", title=text.title))
    return redirect(url_for(".home"), 303)
