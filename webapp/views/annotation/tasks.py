"""The list of rating tasks, and a teacher's pages for making and following one."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import closing
from typing import NamedTuple, cast

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, ngettext
from werkzeug.datastructures import MultiDict

from ordvis.errors import UserError
from ordvis.nlp.segmentation import Span
from ordvis.util.progress import Report
from webapp import limits
from webapp.annotation import tasks
from webapp.annotation.queue import queue_of
from webapp.annotation.tasks import Task
from webapp.http.access import allow
from webapp.http.context import db, jobs, languages, may, message_of, person
from webapp.http.traffic import traffic
from webapp.library.texts import Text, find_text, page_body, texts_of
from webapp.reading import task_items
from webapp.reading.page import runs_of
from webapp.reading.task_items import WordPosition
from webapp.reading.task_making import TaskForm, TaskOutcome, make_task
from webapp.store.database import connect
from webapp.views.annotation.task_notes import left_out

blueprint = Blueprint("tasks", __name__)
# A task from a text of more pages than this is made in the background, with a progress bar.
_SHORT_PAGES = 3
_PLACE = re.compile(r"(\d{1,9}):(\d{1,9}):(\d{1,9})")


class _Attempt(NamedTuple):
    # The fields as they were typed, for filling in the form again if no task is made.
    fields: Mapping[str, str]
    form: TaskForm
    outcome: TaskOutcome | UserError


@blueprint.context_processor
def _bounds() -> dict[str, object]:
    return {"picking": task_items, "most_raters": limits.TASK_RATERS}


def _task(task_id: int) -> Task:
    return tasks.find_task(db(), task_id) or abort(404)


def _own_text(text_id: int) -> Text:
    text = find_text(db(), text_id) if 0 < text_id < 2**63 else None
    return text if text and text.owner == person() else abort(404)


def _number(name: str) -> int:
    """A numeric field of the form.

    An invalid one gives 0, which each range check refuses in its own words.
    """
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
def new(error: str = "", fields: Mapping[str, str] | None = None) -> str:
    return render_template(
        "tasks/new.html", texts=texts_of(db(), person()), error=error, form=fields or request.values
    )


@blueprint.get("/tasks/pick/<id:text_id>/<id:number>")
@allow("teacher")
def pick(text_id: int, number: int, error: str = "", fields: Mapping[str, str] | None = None) -> str:
    text = _own_text(text_id)
    if number > text.pages:
        abort(404)
    runs = runs_of(languages().pair(text.source, text.target), page_body(db(), text, number))
    return render_template(
        "tasks/pick.html", text=text, number=number, runs=runs, error=error, form=fields or request.values
    )


@blueprint.post("/tasks")
@allow("teacher")
def create() -> ResponseReturnValue:
    text, fields = _own_text(_number("text")), request.form.to_dict()
    try:
        form = _read_form(text)
    except UserError as error:
        return _refused(text, fields, message_of(error))
    if form.way == "click":
        settings = {"title": form.title, "raters": form.raters, "kind": fields.get("kind")}
        return redirect(url_for(".pick", text_id=text.id, number=1, **settings), 303)  # type: ignore[arg-type]
    installed, pause = languages(), traffic().yield_to_requests

    def work(report: Report) -> _Attempt:
        try:
            with closing(connect(installed.instance)) as own:
                return _Attempt(fields, form, make_task(own, installed, form, pause, report))
        except UserError as error:
            return _Attempt(fields, form, error)

    if text.pages <= _SHORT_PAGES:
        return _finish(work(lambda *_: None))
    # The key depends on the form, so sending it again finds the job that is already running.
    key = hashlib.sha256(repr(form).encode()).hexdigest()[:16]
    jobs().start(_job_name(key), work, queue="tasks")
    return redirect(url_for(".making", key=key), 303)


def _read_form(text: Text) -> TaskForm:
    fields = request.form
    if fields["way"] not in ("lemmas", "unsure", "click", "picked"):
        abort(400)
    places = (map(int, found) for found in _PLACE.findall(fields.get("places", "")))
    return TaskForm(
        text,
        *tasks.checked_settings(fields.get("title", "").strip() or text.title, _number("raters")),
        synonyms=fields.get("kind") == "synonyms",
        way=fields["way"],
        lemmas=fields.get("lemmas", ""),
        contexts=_number("contexts"),
        count_unsure=_number("count"),
        places=[WordPosition(page, Span(start, end)) for page, start, end in places],
    )


def _job_name(key: str) -> str:
    return f"task-{person()}-{key}"


@blueprint.get("/tasks/making/<key>")
@allow("teacher")
def making(key: str) -> ResponseReturnValue:
    job = jobs().find(_job_name(key))
    if job and not job.finished:
        return render_template("tasks/making.html", job=job, key=key)
    if job and job.result:
        return _finish(cast(_Attempt, job.result))
    if job and job.error:
        flash(message_of(job.error))
    return redirect(url_for(".overview"), 303)


@blueprint.get("/ui/tasks/making/<key>")
@allow("teacher")
def progress(key: str) -> ResponseReturnValue:
    job = jobs().find(_job_name(key))
    if job and not job.finished:
        return render_template("tasks/progress.html", job=job, key=key)
    return "", 204, {"HX-Redirect": url_for(".making", key=key)}


@blueprint.post("/ui/tasks/making/<key>/cancel")
@allow("teacher")
def cancel(key: str) -> ResponseReturnValue:
    jobs().cancel(_job_name(key))
    return "", 204


def _finish(attempt: _Attempt) -> ResponseReturnValue:
    fields, form, outcome = attempt
    if isinstance(outcome, UserError):
        return _refused(form.text, fields, message_of(outcome))
    notes = left_out(outcome.picked, form)
    if outcome.task is None:
        refusal = gettext("No task was made, as it would have no items.")
        return _refused(form.text, fields, " ".join([refusal, *notes]))
    size = len(_counts(_task(outcome.task)))
    made = ngettext("Made a task of %(num)d item.", "Made a task of %(num)d items.", size)
    flash(" ".join([made, *notes]))
    used = form.text.id if form.way == "picked" else None
    return redirect(url_for(".details", task_id=outcome.task, picked=used), 303)


def _refused(text: Text, fields: Mapping[str, str], message: str) -> ResponseReturnValue:
    if fields["way"] != "picked":
        return new(message, fields), 400
    page = MultiDict(fields).get("page", 1, int)
    return pick(text.id, min(max(1, page), text.pages), message, fields), 400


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
    if task := tasks.find_task(db(), task_id):
        tasks.delete_task(db(), task)
        flash(gettext("Deleted “%(title)s”. Its ratings are kept.", title=task.title))
    return redirect(url_for(".overview"), 303)
