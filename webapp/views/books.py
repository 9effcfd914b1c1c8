"""Finding one's way in saved texts, and changing them: chapters, search and editing."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.errors import UserError
from webapp.library import editing
from webapp.library.assignments import readable_texts
from webapp.library.searching import search
from webapp.library.texts import Text, chapters_of
from webapp.store.database import writing
from webapp.views.access import allow
from webapp.views.shared import db, message_of, person
from webapp.views.texts import own_text, readable_text

blueprint = Blueprint("books", __name__)
_HITS_AMONG_TEXTS, _HITS_IN_ONE_TEXT = 3, 200


@blueprint.app_template_global()
def contents_of(text: Text, number: int) -> dict[str, object]:
    chapters = chapters_of(db(), text)
    current = max((page for page in chapters if page <= number), default=None)
    return {"chapters": chapters, "current": current, "is_own": text.owner == person()}


@blueprint.get("/texts/<id:text_id>/go")
@allow("learner")
def go(text_id: int) -> ResponseReturnValue:
    number = min(max(request.args.get("page", 1, int), 1), readable_text(text_id).pages)
    return redirect(url_for("reader.page", text_id=text_id, number=number), 303)


@blueprint.get("/texts/search")
@blueprint.get("/texts/<id:text_id>/search")
@allow("learner")
def find(text_id: int | None = None) -> str:
    within = readable_text(text_id) if text_id else None
    texts = [within] if within else readable_texts(db(), person())
    query = request.args.get("q", "").strip()
    results = search(db(), texts, query, _HITS_IN_ONE_TEXT if within else _HITS_AMONG_TEXTS)
    return render_template("library/search.html", within=within, query=query, results=results)


@blueprint.get("/texts/<id:text_id>/<id:number>/edit")
@allow("learner")
def edit(text_id: int, number: int, error: str = "") -> str:
    text = own_text(text_id)
    if number > text.pages and not error:
        abort(404)
    number = min(number, text.pages)
    pages = editing.editable_pages(db(), text, number)
    body = editing.body_of(db(), text, pages)
    return render_template(
        "library/edit.html",
        text=text,
        number=number,
        is_whole=len(pages) == text.pages,
        body=body,
        version=editing.version_of(body),
        error=error,
    )


@blueprint.post("/texts/<id:text_id>/<id:number>/edit")
@allow("learner")
def save(text_id: int, number: int) -> ResponseReturnValue:
    body = request.form["text"].replace("\r\n", "\n")
    try:
        with writing(db()):
            text = own_text(text_id)
            pages = editing.opened_pages(db(), text, number, request.form["version"])
            number = min(max(number, pages[0]), pages[-1])
            if request.form["version"] != editing.version_of(editing.body_of(db(), text, pages)):
                raise UserError(
                    "The text was changed after you opened this page. Save again to overwrite it."
                )
            editing.edit_text(db(), text, pages, request.form["title"], body)
    except UserError as error:
        return edit(text_id, number, message_of(error)), 400
    return redirect(url_for(".go", text_id=text_id, page=number), 303)
