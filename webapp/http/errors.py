"""Errors, as a page, a fragment or JSON, whichever the request expects."""

import sqlite3
from pathlib import Path
from urllib.parse import quote, urlsplit

from flask import Blueprint, current_app, jsonify, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from flask_wtf.csrf import CSRFError
from htmx_flask import request
from werkzeug.exceptions import HTTPException, SecurityError, Unauthorized

from ordvis.errors import UserError
from ordvis.util.disk_errors import Fault, explained
from webapp import limits
from webapp.accounts.wrong_tries import TooManyTries
from webapp.http.context import is_classroom, is_from_network, may, message_of
from webapp.http.overload import Overloaded
from webapp.http.rate_limit import TooFast

blueprint = Blueprint("failures", __name__)


def _wants_json() -> bool:
    return bool(request.path.startswith("/api/") or request.accept_mimetypes.best == "application/json")


def _failure(message: str, status: int, headers: dict[str, str] | None = None) -> ResponseReturnValue:
    if _wants_json():
        return jsonify(error=message), status, headers or {}
    template = "error_fragment.html" if request.htmx else "error.html"
    referrer = request.referrer or ""
    is_ours = referrer.startswith(request.host_url) and referrer != request.host_url
    page = render_template(template, message=message, status=status, came_from=is_ours and referrer)
    return page, status, headers or {}


def _page_to_return_to() -> str:
    if request.method == "GET" and not request.htmx:
        path, query = quote(request.path), request.query_string.decode(errors="replace")
    else:
        try:
            _, _, path, query, _ = urlsplit(request.referrer or "/")
        except ValueError:
            return "/"
    return f"{path}?{query}" if query else path


@blueprint.app_errorhandler(Unauthorized)
def _not_logged_in(_error: Unauthorized) -> ResponseReturnValue:
    if request.blueprint == "api" and (
        request.origin or request.endpoint != "api.rank_word" or not is_classroom()
    ):
        message = gettext(
            "The token is missing or not valid. Make a new one on the Connections page in Ordvis."
        )
        return _failure(message, 401, {"WWW-Authenticate": 'Bearer realm="Ordvis"'})
    message = gettext("Log in first.")
    if _wants_json():
        # Only the API takes a password this way. Elsewhere the browser would show a dialog for nothing.
        challenge = {"WWW-Authenticate": 'Basic realm="Ordvis", charset="UTF-8"'}
        return _failure(message, 401, challenge if request.blueprint == "api" else None)
    target = _page_to_return_to()
    login = url_for("login.page", next=None if target == "/" else target)
    return _failure(message, 401, {"HX-Redirect": login}) if request.htmx else redirect(login, 303)


@blueprint.app_errorhandler(TooManyTries)
def _throttled(_error: TooManyTries) -> ResponseReturnValue:
    message = gettext(
        "Too many wrong tries. Wait %(minutes)s minutes and try again.", minutes=limits.THROTTLE_MINUTES
    )
    return _failure(message, 429, {"Retry-After": str(60 * limits.THROTTLE_MINUTES)})


@blueprint.app_errorhandler(TooFast)
def _too_fast(error: TooFast) -> ResponseReturnValue:
    message = gettext(
        "Too many requests at once, so this one was not carried out. Wait a second and try again."
    )
    return _failure(message, 429, {"Retry-After": str(error.retry_after)})


@blueprint.app_errorhandler(Overloaded)
def _overloaded(error: Overloaded) -> ResponseReturnValue:
    message = gettext("Ordvis is too busy to answer just now. Try again in a few seconds.")
    # With Refresh, a browser that asked for a whole page asks again by itself.
    return _failure(message, 503, dict.fromkeys(("Retry-After", "Refresh"), str(error.retry_after)))


@blueprint.app_errorhandler(UserError)
def _user_error(error: UserError) -> ResponseReturnValue:
    return _failure(message_of(error), 400)


@blueprint.app_errorhandler(Fault)
def _fault(error: Fault) -> ResponseReturnValue:
    return _failure(message_of(error), 503)


@blueprint.app_errorhandler(OSError)
@blueprint.app_errorhandler(sqlite3.DatabaseError)
def _storage_error(error: OSError | sqlite3.DatabaseError) -> ResponseReturnValue:
    return _failure(storage_message(error), 503)


def storage_message(error: OSError | sqlite3.DatabaseError) -> str:
    current_app.logger.error("The disk or the database refused a request", exc_info=error)
    # An upload may have been on its way to the system's temporary folder.
    folder = None if isinstance(error, OSError) else Path(current_app.instance_path)
    return message_of(explained(error, folder))


@blueprint.app_template_global()
def backup_problem() -> str:
    """Why the last automatic backup failed, if it did."""
    backups = current_app.extensions.get("backups")
    return message_of(backups.problem) if backups and backups.problem else ""


@blueprint.app_errorhandler(SecurityError)
def _wrong_host(_error: SecurityError) -> ResponseReturnValue:
    # The answer is plain text, because building a page's links needs a trusted host.
    return (
        gettext("Ordvis does not answer to this host name. Use the address that it printed when it started."),
        400,
        {"Content-Type": "text/plain; charset=utf-8"},
    )


@blueprint.app_errorhandler(CSRFError)
def _stale_page(_error: CSRFError) -> ResponseReturnValue:
    # After a new login or a lost cookie, an old tab still has the old token. Status 401 tells the tab to keep
    # its unsent ratings.
    status = 401 if _wants_json() else 400
    return _failure(
        gettext("The page was out of date, so nothing was changed. Reload it and try again."), status
    )


def _why_forbidden() -> str:
    if not is_from_network():
        return str(gettext("Your role does not allow this. Ask your teacher."))
    if may("learner"):
        return str(gettext("This can be done only on the computer that runs Ordvis."))
    return str(
        gettext("This device is not paired. On the computer, open Connections and choose “Read on my phone”.")
    )


@blueprint.app_errorhandler(HTTPException)
def _http_error(error: HTTPException) -> ResponseReturnValue:
    messages = {
        403: _why_forbidden(),
        404: gettext("There is nothing at this address. It may have been deleted."),
        410: gettext(
            "This link has already been used, has been revoked or has expired. Ask your teacher for a new "
            "one."
        ),
        413: gettext(
            "That is too large: the limit is %(most)s MB.", most=(request.max_content_length or 0) // 10**6
        ),
        500: gettext("Something went wrong in Ordvis. The details are in the server's log."),
    }
    status = error.code or 500
    return _failure(messages.get(status, gettext("Ordvis could not understand the request.")), status)
