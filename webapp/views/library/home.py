"""The first page: the saved texts, the samples, and deleting."""

import secrets

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from ordvis.documents.reader import SUFFIXES
from ordvis.util.files import ENCODINGS
from webapp.http.access import allow
from webapp.http.context import db, person
from webapp.http.current_text import own_text
from webapp.http.pagination import paginate
from webapp.library import deleting
from webapp.library.assignments import assigned_texts
from webapp.library.progress import progress_of, reading_place
from webapp.library.samples import samples
from webapp.library.texts import add_text, texts_of
from webapp.store.database import writing
from webapp.views.library.known_words import shares_for
from webapp.views.library.pair_choices import DEFAULT_PAIR_NAME, pair_choices

blueprint = Blueprint("library", __name__)
_TEXTS_PER_PAGE = 50
# These stand above the form for a new text, which should stay within reach.
_ASSIGNED_PER_PAGE = 10


@blueprint.get("/")
@allow("learner")
def home(error: str = "") -> str:
    deleting.purge(db())
    own, assigned = texts_of(db(), person()), assigned_texts(db())
    deleted = deleting.deleted_texts(db(), person())
    texts = paginate(own, _TEXTS_PER_PAGE)
    homework = paginate([text for text in assigned if text.owner != person()], _ASSIGNED_PER_PAGE, "assigned")
    last_pair = next((f"{text.source}-{text.target}" for text in own + assigned), DEFAULT_PAIR_NAME)
    return render_template(
        "library/home.html",
        texts=texts,
        homework=homework,
        assigned=set(assigned),
        progress=progress_of(db(), person()),
        shares=shares_for([*texts.rows, *homework.rows]),
        deleted=paginate(deleted, _TEXTS_PER_PAGE, "deleted_page"),
        just_deleted=next((text for text in deleted if text.id == request.args.get("deleted", 0, int)), None),
        days_kept=deleting.DAYS_KEPT,
        suffixes=sorted(SUFFIXES),
        encodings=ENCODINGS,
        form_key=secrets.token_hex(8),
        samples=samples(),
        pairs=pair_choices(own + assigned),
        chosen=request.values.get("pair", last_pair),
        error=error,
    )


def back_to_texts(deleted: int | None = None) -> ResponseReturnValue:
    """Redirect to the page of the list of texts that the form was sent from."""
    return redirect(url_for("library.home", page=request.args.get("page", type=int), deleted=deleted), 303)


@blueprint.post("/samples/<name>")
@allow("learner")
def open_sample(name: str) -> ResponseReturnValue:
    sample = samples().get(name) or abort(404)
    with writing(db()):
        saved = next((text.id for text in texts_of(db(), person()) if text.title == sample.title), None)
        text_id = saved or add_text(db(), person(), sample.title, sample.body, sample.language, "en")
    number = reading_place(db(), person(), text_id)
    return redirect(url_for("reader.page", text_id=text_id, number=number), 303)


@blueprint.post("/texts/<id:text_id>/delete")
@allow("learner")
def delete(text_id: int) -> ResponseReturnValue:
    with writing(db()):
        if all(text.id != text_id for text in deleting.deleted_texts(db(), person())):
            deleting.delete_text(db(), own_text(text_id))
    return back_to_texts(deleted=text_id)


@blueprint.post("/texts/<id:text_id>/restore")
@allow("learner")
def restore(text_id: int) -> ResponseReturnValue:
    deleting.restore_text(db(), person(), text_id)
    flash(gettext("“%(title)s” is restored.", title=own_text(text_id).title))
    return back_to_texts()
