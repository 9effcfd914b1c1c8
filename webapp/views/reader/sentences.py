"""Streaming a model server's translation or explanation of a sentence. Nothing of it is stored."""

import json
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from flask import Blueprint, Response, abort, current_app, request, stream_with_context
from flask.sansio.blueprints import BlueprintSetupState
from flask_babel import gettext

from ordvis.errors import UserError
from ordvis.pipeline import rank
from webapp import limits
from webapp.http.access import allow
from webapp.http.context import message_of
from webapp.http.current_text import open_page
from webapp.reading.model_server import ModelServer, answer, load_model_server
from webapp.reading.panel import occurrence_of
from webapp.views.reader.clicks import click_asked

blueprint = Blueprint("sentences", __name__)


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["model_server"] = load_model_server(Path(state.app.instance_path))
    # Only a few answers stream at once, since each holds a server thread that clicks may need.
    state.app.extensions["model_requests"] = threading.Semaphore(limits.MODEL_REQUESTS)


@blueprint.app_template_global()
def model_server() -> ModelServer | None:
    return cast(ModelServer | None, current_app.extensions["model_server"])


@blueprint.post("/ui/texts/<id:text_id>/<id:number>/sentence")
@allow("learner")
def ask(text_id: int, number: int) -> Response:
    """A JSON line for each piece of the answer, and a last one with the error if there is one."""
    _, pair, body = open_page(text_id, number)
    server, task = model_server() or abort(404), request.args.get("task", "")
    if task not in server.tasks:
        abort(400)
    word = occurrence_of(pair, body, rank(pair, click_asked(body), "dictionary"))
    places = current_app.extensions["model_requests"]

    def lines() -> Iterator[dict[str, str]]:
        if not places.acquire(blocking=False):
            yield {"error": gettext("The model server is busy with other sentences. Try again in a moment.")}
            return
        try:
            yield from ({"text": piece} for piece in answer(server, task, word))
        except UserError as error:
            yield {"error": message_of(error)}
        finally:
            places.release()

    stream = stream_with_context(json.dumps(line) + "\n" for line in lines())
    return Response(stream, mimetype="application/x-ndjson", headers={"X-Accel-Buffering": "no"})
