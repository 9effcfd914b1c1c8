"""Enforces each route's ``@allow`` before anything reads the request's body."""

from flask import abort, current_app, g, request
from werkzeug.exceptions import Unauthorized

from ordvis.errors import UserError
from webapp.http.context import account, is_classroom, may
from webapp.http.passwords import verified


def accept_password() -> None:
    """Let a classroom's ranking endpoint accept HTTP Basic authentication in place of a session."""
    if is_classroom() and request.endpoint == "api.rank_word":
        given = request.authorization
        if given and given.type == "basic":
            g.account = verified(given.username or "", given.password or "")


def check_access() -> None:
    # With no endpoint, Flask goes on to report the wrong address, method or host.
    if request.endpoint in (None, "static"):
        return
    level = getattr(current_app.view_functions[str(request.endpoint)], "allowed", None)
    if level is None:
        abort(403)
    if may(level):
        return
    if is_classroom() and account() is None:
        raise Unauthorized
    abort(403)


def require_classroom() -> None:
    """For the blueprints whose pages exist only where there are accounts."""
    if not is_classroom():
        abort(404)


def confirm_password() -> None:
    """Check the current password again.

    A session left open on a shared computer must not be enough to take over or erase an account.
    """
    if not verified((account() or abort(401)).name or "", request.form["current"]):
        raise UserError("Your current password is wrong, so nothing was changed.")
