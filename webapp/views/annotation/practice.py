"""The Practice pages. A round's state is in its URL, so Back and reload work and nothing is stored."""

import secrets
from itertools import islice
from typing import NamedTuple

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeSerializer

from webapp.annotation.practice import practice_items, question_on, unused_items
from webapp.http.access import allow
from webapp.http.context import db, may

blueprint = Blueprint("practice", __name__)
_ROUND = 10


class _Round(NamedTuple):
    seed: str
    waiting: list[int]
    asked: int = 0
    right: int = 0


def _serializer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="practice")


def _url(state: _Round) -> str:
    return url_for(".ask", token=_serializer().dumps(state))


@blueprint.get("/practice")
@allow("learner")
def start() -> ResponseReturnValue:
    if items := list(islice(practice_items(db()), _ROUND)):
        return redirect(_url(_Round(secrets.token_hex(4), items)))
    return render_template("practice/empty.html", unused=unused_items(db()) if may("teacher") else None)


@blueprint.get("/practice/round")
@allow("learner")
def ask() -> ResponseReturnValue:
    token = request.args.get("token", "")
    try:
        state = _Round(*_serializer().loads(token))
    except BadData:
        return redirect(url_for(".start"))
    if not state.waiting:
        return render_template("practice/tally.html", state=state) if state.asked else start()
    onward = state._replace(waiting=state.waiting[1:])
    question = question_on(db(), state.waiting[0], state.seed)
    if not question:
        # The item's decision was removed, or its text became private, after the round began.
        return redirect(_url(onward))
    guess = request.args.get("guess") if request.args.get("guess") in question.options else None
    is_right = guess in question.good
    return render_template(
        "practice/question.html",
        state=state,
        token=token,
        question=question,
        guess=guess,
        is_right=is_right,
        next_url=_url(onward._replace(asked=state.asked + 1, right=state.right + is_right)),
    )
