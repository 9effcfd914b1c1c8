"""Finding one's way in saved texts, and changing them: chapters, search and editing."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from ordvis.errors import UserError
from webapp.annotation.edited_texts import preserve_decisions
from webapp.http.access import allow
from webapp.http.context import db, languages, message_of, person
from webapp.http.current_text import form_digest, own_text, readable_text
from webapp.http.pagination import paginate
from webapp.library import editing
from webapp.library.assignments import readable_texts
from webapp.library.progress import reading_place
from webapp.library.repeated_forms import record_form, text_changed_by
from webapp.library.searching import search
from webapp.library.texts import Text, chapter_at, chapters_of, page_body, texts_of
from webapp.store.database import writing
from webapp.views.library.pair_choices import pair_choices

blueprint = Blueprint("books", __name__)
_HITS_AMONG_TEXTS, _HITS_IN_ONE_TEXT = 3, 200
_RESULTS_PER_PAGE = 20


@blueprint.app_template_global()
def contents_of(text: Text, number: int) -> dict[str, object]:
    chapters = chapters_of(db(), text)
    return {"chapters": chapters, "current": chapter_at(chapters, number), "is_own": text.owner == person()}


@blueprint.get("/texts/<id:text_id>/go")
@allow("learner")
def go(text_id: int) -> ResponseReturnValue:
    """Redirect to the requested page, or else to where the reader stopped."""
    asked = request.args.get("page", reading_place(db(), person(), text_id), int)
    number = min(max(asked, 1), readable_text(text_id).pages)
    return redirect(url_for("reader.page", text_id=text_id, number=number), 303)


@blueprint.get("/texts/search")
@blueprint.get("/texts/<id:text_id>/search")
@allow("learner")
def find(text_id: int | None = None) -> str:
    within = readable_text(text_id) if text_id else None
    texts = [within] if within else readable_texts(db(), person())
    query = request.args.get("q", "").strip()
    results = search(db(), texts, query, _HITS_IN_ONE_TEXT if within else _HITS_AMONG_TEXTS)
    shown = paginate(results, _RESULTS_PER_PAGE)
    return render_template("library/search.html", within=within, query=query, results=shown)


@blueprint.get("/texts/<id:text_id>/<id:number>/edit")
@allow("learner")
def edit(text_id: int, number: int, error: str = "") -> str:
    text = own_text(text_id)
    if number > text.pages and not error:
        abort(404)
    number = min(number, text.pages)
    pages = editing.editable_pages(db(), text, number)
    body = editing.body_of(db(), text, pages)
    chapters = chapters_of(db(), text)
    return render_template(
        "library/edit.html",
        text=text,
        number=number,
        is_whole=len(pages) == text.pages,
        body=body,
        version=editing.version_of(body),
        page_version=editing.version_of(page_body(db(), text, number)),
        chapter=chapters.get(chapter_at(chapters, number) or 0),
        pairs=pair_choices(texts_of(db(), person()), editing=text),
        error=error,
    )


@blueprint.post("/texts/<id:text_id>/<id:number>/edit")
@allow("learner")
def save(text_id: int, number: int) -> ResponseReturnValue:
    digest = form_digest()
    try:
        pair = _new_pair(own_text(text_id))
        with writing(db()):
            if not text_changed_by(db(), digest):
                text = own_text(text_id)
                pages = editing.opened_pages(db(), text, number, request.form["version"])
                number = min(max(number, pages[0]), pages[-1])
                _apply_edit(text, pages)
                if pair:
                    editing.move_text(db(), text, *pair)
                record_form(db(), text_id, digest)
    except UserError as error:
        return edit(text_id, number, message_of(error)), 400
    return redirect(url_for(".go", text_id=text_id, page=number), 303)


def _new_pair(text: Text) -> tuple[str, str] | None:
    """The installed pair that the form moves the text to, if it does."""
    own = f"{text.source}-{text.target}"
    asked = request.form.get("pair", own)
    if asked == own:
        return None
    pair = languages().pair(*languages().pair_codes(asked))
    return pair.source, pair.target


def _apply_edit(text: Text, pages: range) -> None:
    if request.form["version"] != editing.version_of(editing.body_of(db(), text, pages)):
        raise UserError("The text was changed after you opened this page. Save again to overwrite it.")
    body = request.form["text"].replace("\r\n", "\n")
    with preserve_decisions(db(), text, pages):
        editing.edit_text(db(), text, pages, request.form["title"], body)
    if "chapter" in request.form:
        editing.rename_chapter(db(), text, pages[0], request.form["chapter"])


@blueprint.post("/texts/<id:text_id>/<id:number>/remove")
@allow("learner")
def remove_page(text_id: int, number: int) -> ResponseReturnValue:
    digest = form_digest()
    with writing(db()):
        text = own_text(text_id)
        if not text_changed_by(db(), digest):
            version = editing.version_of(page_body(db(), text, number)) if number <= text.pages else None
            if (request.form["version"], request.form["pages"]) != (version, str(text.pages)):
                raise UserError("The text was changed after you opened this page, so nothing was removed.")
            editing.remove_page(db(), text, number)
            record_form(db(), text_id, digest)
    flash(gettext("The page is removed."))
    return redirect(url_for(".go", text_id=text_id, page=number), 303)
