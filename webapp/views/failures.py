"""Errors, as a page, a fragment or JSON, whichever the request expects."""

import sqlite3

from flask import Blueprint, current_app, jsonify, render_template
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from flask_wtf.csrf import CSRFError
from htmx_flask import request
from werkzeug.exceptions import HTTPException, SecurityError

from webapp.errors import UserError
from webapp.views.shared import message_of

blueprint = Blueprint("failures", __name__)


def _failure(message: str, status: int) -> ResponseReturnValue:
    if request.path.startswith("/api/") or request.accept_mimetypes.best == "application/json":
        return jsonify(error=message), status
    return render_template("error_fragment.html" if request.htmx else "error.html", message=message), status


@blueprint.app_errorhandler(UserError)
def _user_error(error: UserError) -> ResponseReturnValue:
    return _failure(message_of(error), 400)


@blueprint.app_errorhandler(sqlite3.OperationalError)
def _storage_error(error: sqlite3.OperationalError) -> ResponseReturnValue:
    current_app.logger.error("The database refused a request", exc_info=error)
    return _failure(gettext("Nothing was saved, because the database reports: %(cause)s.", cause=error), 503)


@blueprint.app_errorhandler(SecurityError)
def _wrong_host(_error: SecurityError) -> ResponseReturnValue:
    # No page: building its links needs a trusted host.
    return (
        gettext("Ordvis does not answer to this host name."),
        400,
        {"Content-Type": "text/plain; charset=utf-8"},
    )


@blueprint.app_errorhandler(CSRFError)
def _stale_page(_error: CSRFError) -> ResponseReturnValue:
    return _failure(
        gettext("The page was out of date, so nothing was changed. Reload it and try again."), 400
    )


@blueprint.app_errorhandler(HTTPException)
def _http_error(error: HTTPException) -> ResponseReturnValue:
    messages = {
        404: gettext("There is nothing at this address. It may have been deleted."),
        413: gettext(
            "That is too large: the limit is %(most)s MB.", most=(request.max_content_length or 0) // 10**6
        ),
        500: gettext("Something went wrong in Ordvis. The details are in the server's log."),
    }
    status = error.code or 500
    return _failure(messages.get(status, gettext("Ordvis could not understand the request.")), status)
