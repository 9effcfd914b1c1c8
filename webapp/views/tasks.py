"""The list of rating tasks, and a teacher's pages for making and following one."""

import re
import textwrap

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, ngettext

from webapp import limits
from webapp.annotation import tasks
from webapp.annotation.queue import queue_of
from webapp.annotation.tasks import Task
from webapp.errors import UserError
from webapp.library.texts import Text, find_text, page_body, texts_of
from webapp.reading import picking
from webapp.reading.page import runs_of
from webapp.reading.picking import Picked, Picker, Place
from webapp.text.words import Span
from webapp.views.access import allow
from webapp.views.shared import db, languages, may, message_of, person
from webapp.views.traffic import traffic

blueprint = Blueprint("tasks", __name__)
_NAMED_CHARACTERS = 700
_PLACE = re.compile(r"(\d{1,9}):(\d{1,9}):(\d{1,9})")


@blueprint.context_processor
def _bounds() -> dict[str, object]:
    return {"picking": picking, "most_raters": limits.TASK_RATERS}


def _task(task_id: int) -> Task:
    return tasks.find_task(db(), task_id) or abort(404)


def _own_text(text_id: int) -> Text:
    text = find_text(db(), text_id) if 0 < text_id < 2**63 else None
    return text if text and text.owner == person() else abort(404)


def _number(name: str) -> int:
    """What is no number becomes 0, which every range refuses with its own message."""
    return request.form.get(name, 0, int)


def _counts(task: Task) -> dict[int, int]:
    return {item: len(people) for item, people in tasks.raters_by_item(db(), task).items()}


@blueprint.get("/tasks")
@allow("annotator")
def overview() -> str:
    listed = [task for task in tasks.all_tasks(db()) if task.is_open or may("teacher")]
    queues = {task: queue_of(db(), task, person()) for task in listed}
    rows = [(task, queue, queue.raters) for task, queue in queues.items()]
    return render_template("tasks/overview.html", rows=rows)


@blueprint.get("/tasks/new")
@allow("teacher")
def new(error: str = "") -> str:
    return render_template("tasks/new.html", texts=texts_of(db(), person()), error=error)


@blueprint.get("/tasks/pick/<id:text_id>/<id:number>")
@allow("teacher")
def pick(text_id: int, number: int, error: str = "") -> str:
    text = _own_text(text_id)
    if number > text.pages:
        abort(404)
    runs = runs_of(languages().pair(text.source, text.target), page_body(db(), text, number))
    return render_template("tasks/pick.html", text=text, number=number, runs=runs, error=error)


@blueprint.post("/tasks")
@allow("teacher")
def create() -> ResponseReturnValue:
    text, way = _own_text(_number("text")), request.form["way"]
    try:
        title, raters = tasks.checked_settings(
            request.form.get("title", "").strip() or text.title, _number("raters")
        )
        if way == "click":
            kind = request.form.get("kind")
            address = url_for(".pick", text_id=text.id, number=1, title=title, raters=raters, kind=kind)
            return redirect(address, 303)
        picked = _picked(text, way)
    except UserError as error:
        return _refused(text, way, message_of(error))
    notes = _left_out(picked, text)
    if not picked.questions:
        return _refused(
            text, way, " ".join([gettext("No task was made, as it would have no items."), *notes])
        )
    task = _task(tasks.create_task(db(), title, raters, picked.questions))
    size = len(_counts(task))
    made = ngettext("Made a task of %(num)d item.", "Made a task of %(num)d items.", size)
    flash(" ".join([made, *notes]))
    return redirect(url_for(".details", task_id=task.id, picked=text.id if way == "picked" else None), 303)


def _refused(text: Text, way: str, message: str) -> ResponseReturnValue:
    page = min(max(1, _number("page")), text.pages)
    return pick(text.id, page, message) if way == "picked" else new(message), 400


def _wants_synonyms() -> bool:
    return request.form.get("kind") == "synonyms"


def _picked(text: Text, way: str) -> Picked:
    synonyms = languages().pair(text.source, text.source) if _wants_synonyms() else None
    picker = Picker(db(), languages().pair(text.source, text.target), text, synonyms, traffic().give_way)
    if way == "lemmas":
        return picker.by_lemma(request.form.get("lemmas", ""), _number("contexts"))
    if way == "unsure":
        return picker.least_sure(_number("count"))
    if way != "picked":
        abort(400)
    places = _PLACE.findall(request.form.get("places", ""))
    if not places:
        raise UserError("Click at least one word in the text first.")
    return picker.at([Place(int(page), Span(int(start), int(end))) for page, start, end in places])


def _named(words: list[str]) -> str:
    """A flashed message travels in a cookie, which has little room."""
    return textwrap.shorten(", ".join(words), _NAMED_CHARACTERS, placeholder=" …")


def _left_out(picked: Picked, text: Text) -> list[str]:
    notes = []
    if words := _named(picked.not_found):
        notes.append(gettext("Not found in the text: %(words)s.", words=words))
    if words := _named(picked.too_few):
        notes.append(gettext("Fewer contexts than you asked for: %(words)s.", words=words))
    if (picked.not_found or picked.too_few) and text.pages > picking.SEARCHED_PAGES:
        notes.append(
            gettext(
                "Only %(some)s of its %(all)s pages were searched.",
                some=picking.SEARCHED_PAGES,
                all=text.pages,
            )
        )
    if words := _named(picked.untranslated):
        notes.append(
            gettext("Left out, because no synonyms were found: %(words)s.", words=words)
            if _wants_synonyms()
            else gettext("Left out, because no dictionary translates them: %(words)s.", words=words)
        )
    if request.form["way"] == "unsure" and len(picked.questions) < _number("count"):
        notes.append(gettext("The text has fewer words with several senses than you asked for."))
    return notes


@blueprint.get("/tasks/<id:task_id>")
@allow("teacher")
def details(task_id: int) -> str:
    task = _task(task_id)
    return render_template(
        "tasks/details.html",
        task=task,
        questions=tasks.questions_of(db(), task),
        counts=_counts(task),
        raters=tasks.progress_by_rater(db(), task),
    )


@blueprint.post("/tasks/<id:task_id>/settings")
@allow("teacher")
def change(task_id: int) -> ResponseReturnValue:
    task = _task(task_id)._replace(title=request.form["title"], raters_wanted=_number("raters"))
    tasks.change_task(db(), task)
    flash(gettext("Saved."))
    return redirect(url_for(".details", task_id=task_id), 303)


@blueprint.post("/tasks/<id:task_id>/state")
@allow("teacher")
def open_or_close(task_id: int) -> ResponseReturnValue:
    tasks.change_task(db(), _task(task_id)._replace(is_open=request.form["state"] == "open"))
    return redirect(url_for(".details", task_id=task_id), 303)


@blueprint.post("/tasks/<id:task_id>/items/<id:item>/remove")
@allow("teacher")
def remove_item(task_id: int, item: int) -> ResponseReturnValue:
    tasks.remove_item(db(), _task(task_id), item)
    flash(gettext("Removed the item from the task. Its ratings are kept."))
    return redirect(url_for(".details", task_id=task_id), 303)


@blueprint.post("/tasks/<id:task_id>/delete")
@allow("teacher")
def delete(task_id: int) -> ResponseReturnValue:
    task = _task(task_id)
    tasks.delete_task(db(), task)
    flash(gettext("Deleted “%(title)s”. Its ratings are kept.", title=task.title))
    return redirect(url_for(".overview"), 303)
