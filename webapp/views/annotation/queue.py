"""The rating queue. It shows one item at a time, and reveals neither the ranking nor others' answers."""

from flask import Blueprint, abort, flash, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from ordvis.errors import UserError
from webapp.annotation.queue import answers_of, offer_skipped_again, queue_of, record_step, showing_of
from webapp.annotation.ratings import Showing, rate
from webapp.annotation.tasks import Task, find_task, questions_of
from webapp.http.access import allow
from webapp.http.context import db, person
from webapp.http.signing import signed

blueprint = Blueprint("queue", __name__)


def _open_task(task_id: int) -> Task:
    """The task, if it is open. If a teacher has closed or deleted it, abort with a page that says so."""
    task = find_task(db(), task_id)
    if not (task and task.is_open):
        abort(make_response(render_template("tasks/unavailable.html", task=task), 400 if task else 404))
    return task


def _showing(task: Task, item: int) -> Showing | None:
    question = questions_of(db(), task).get(item)
    return showing_of(question, task, person()) if question else None


def _go(task: Task, item: int | None = None, unrated: int | None = None) -> ResponseReturnValue:
    """Redirect to an item, or else to the next one in the queue."""
    return redirect(url_for(".show" if item else ".start", task_id=task.id, item=item, unrated=unrated), 303)


def _removed(task: Task) -> ResponseReturnValue:
    flash(gettext("That item is no longer in the task."))
    return _go(task)


@blueprint.get("/tasks/<id:task_id>/rate")
@allow("annotator")
def start(task_id: int) -> ResponseReturnValue:
    task = _open_task(task_id)
    queue = queue_of(db(), task, person())
    # Each item has an address of its own, so that reloading never swaps it for another.
    return (
        _go(task, queue.waiting[0])
        if queue.waiting
        else render_template("tasks/done.html", task=task, queue=queue)
    )


@blueprint.get("/tasks/<id:task_id>/rate/<id:item>")
@allow("annotator")
def show(task_id: int, item: int) -> ResponseReturnValue:
    task = _open_task(task_id)
    if not (showing := _showing(task, item)):
        return _removed(task)
    answers = answers_of(db(), person(), item)
    page = render_template(
        "tasks/rate.html",
        task=task,
        item=item,
        showing=showing,
        card=signed(showing),
        answers=answers,
        suggested=[{"text": text, "rating": answers[text]} for text in answers if text not in showing.shown],
        queue=queue_of(db(), task, person()),
    )
    # The browser's own Back button must show the answers as they are now.
    return page, {"Cache-Control": "no-store"}


@blueprint.post("/ui/tasks/<id:task_id>/rate/<id:item>")
@allow("annotator")
def save(task_id: int, item: int) -> ResponseReturnValue:
    task = find_task(db(), task_id) or abort(404)
    if not task.is_open:
        raise UserError("This task is closed, so it takes no more ratings. A teacher can reopen it.")
    if not (showing := _showing(task, item)):
        return {"error": gettext("That item is no longer in the task.")}, 404
    # The signed card names the person, so that a rating left in a shared browser is not saved for the next
    # one who logs in.
    if request.form["card"] != signed(showing):
        raise UserError("The page was out of date, so nothing was changed. Reload it and try again.")
    rate(db(), person(), showing, request.form["translation"], request.form["rating"])
    return "", 204


@blueprint.post("/tasks/<id:task_id>/rate/<id:item>")
@allow("annotator")
def step(task_id: int, item: int) -> ResponseReturnValue:
    task, move = _open_task(task_id), request.form["move"]
    if move not in ("next", "anyway", "skip", "back"):
        abort(400)
    if not (showing := _showing(task, item)):
        return _removed(task)
    queue = queue_of(db(), task, person())
    if move == "back":
        return _go(task, queue.before(item) or item)
    answers = answers_of(db(), person(), item)
    is_complete = answers.keys() >= set(showing.shown)
    if move == "next" and not is_complete:
        return _go(task, item, unrated=1)
    # Skipping an item that one has gone back to does not undo having rated it.
    is_rated = is_complete or (move == "anyway" or (item in queue.history and item not in queue.skipped))
    record_step(db(), task, person(), item, skipped=not (answers and is_rated))
    return _go(task, queue.after(item))


@blueprint.post("/tasks/<id:task_id>/skipped")
@allow("annotator")
def offer_skipped(task_id: int) -> ResponseReturnValue:
    task = _open_task(task_id)
    offer_skipped_again(db(), task, person())
    return _go(task)
