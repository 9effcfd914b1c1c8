"""The teacher's page: assigned texts, who has read how far, and the words to teach."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from ordvis.lexicon.model import CONTENT_CLASSES
from webapp.http.access import allow
from webapp.http.context import db, person
from webapp.http.current_text import form_digest, own_text, readable_text
from webapp.http.pagination import paginate
from webapp.library import assignments
from webapp.library.clicks import most_clicked
from webapp.library.progress import class_progress
from webapp.library.repeated_forms import record_form, text_changed_by
from webapp.library.texts import find_text, texts_of
from webapp.store.database import writing
from webapp.views.library.home import back_to_texts

blueprint = Blueprint("classes", __name__)
# The empty class is included: a word that no dictionary has may have no known class, and is especially worth
# teaching.
_TAUGHT_CLASSES = (*CONTENT_CLASSES, "PROPN", "X", "")
_ASSIGNED_PER_PAGE, _OTHERS_PER_PAGE = 10, 50


def _back() -> ResponseReturnValue:
    return back_to_texts() if "from_texts" in request.form else redirect(url_for(".overview"), 303)


@blueprint.get("/class")
@allow("teacher")
def overview() -> str:
    assigned = assignments.assigned_texts(db())
    shown = paginate(assigned, _ASSIGNED_PER_PAGE, "assigned")
    return render_template(
        "class/overview.html",
        assigned=shown,
        readers_of={text: class_progress(db(), text) for text in shown.rows},
        others=paginate(
            [text for text in texts_of(db(), person()) if text not in assigned], _OTHERS_PER_PAGE
        ),
    )


@blueprint.post("/texts/<id:text_id>/assign")
@allow("teacher")
def assign(text_id: int) -> ResponseReturnValue:
    text = own_text(text_id)
    assignments.assign(db(), text)
    flash(gettext("The class can now read “%(title)s”.", title=text.title))
    return _back()


@blueprint.post("/texts/<id:text_id>/take-back")
@allow("teacher")
def take_back(text_id: int) -> ResponseReturnValue:
    digest = form_digest()
    with writing(db()):
        # Any teacher may take a text back. Otherwise it would stay assigned for good once its owner stopped
        # being a teacher. The text is then hidden from that teacher, so a repeated request is recognised by
        # its form and gets the same answer.
        repeated = find_text(db(), text_id) if text_changed_by(db(), digest) else None
        text = repeated or readable_text(text_id)
        assignments.take_back(db(), text)
        record_form(db(), text.id, digest)
    flash(gettext("“%(title)s” is private again.", title=text.title))
    return _back()


@blueprint.get("/class/words")
@allow("teacher")
def words() -> str:
    assigned = {str(text.id): text for text in assignments.assigned_texts(db())}
    asked = request.args.get("text")
    text = (assigned.get(asked) or abort(404)) if asked else None
    clicked = most_clicked(db(), text)
    return render_template(
        "class/words.html",
        text=text,
        assigned=assigned.values(),
        words=[word for word in clicked if word.pos in _TAUGHT_CLASSES],
        function_words=[word for word in clicked if word.pos not in _TAUGHT_CLASSES],
    )
