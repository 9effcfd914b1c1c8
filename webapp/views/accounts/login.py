"""Logging in and out, and setting a forgotten password."""

import re

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from ordvis.errors import UserError
from webapp.accounts.invitations import link_owner
from webapp.accounts.members import member, set_password, teachers
from webapp.http import passwords
from webapp.http.access import allow
from webapp.http.access_check import require_classroom
from webapp.http.context import db, message_of
from webapp.store.database import writing

blueprint = Blueprint("login", __name__)
blueprint.before_request(require_classroom)


def _local(target: str) -> str:
    r"""The target if it is a path on this site, and otherwise "/".

    Browsers read a backslash as a slash and drop tabs, so either could hide another site's name.

    >>> [_local(target) for target in ("/texts/1?a=b", "//a.test", "/\\a.test", "/\t/a.test", "https://a.test")]
    ['/texts/1?a=b', '/', '/', '/', '/']
    """
    return target if re.fullmatch(r"/(?!/)[^\\\x00-\x20\x7f]*", target) else "/"


@blueprint.get("/login")
@allow("anyone")
def page(error: str = "") -> str:
    return render_template("accounts/login.html", error=error, has_teacher=bool(teachers(db())))


@blueprint.post("/login")
@allow("anyone")
def enter() -> ResponseReturnValue:
    found = passwords.verified(request.form["name"], request.form["password"])
    if found is None:
        return page(gettext("The name or the password is wrong.")), 400
    passwords.log_in(found.id)
    return redirect(_local(request.args.get("next", "")), 303)


@blueprint.post("/logout")
@allow("learner")
def leave() -> ResponseReturnValue:
    passwords.log_out()
    return redirect(url_for(".page"), 303)


@blueprint.get("/reset/<token>")
@allow("anyone")
def reset_page(token: str, error: str = "") -> str:
    owner = member(db(), link_owner(db(), "reset", token) or abort(410))
    return render_template("accounts/reset.html", owner=owner, error=error)


@blueprint.post("/reset/<token>")
@allow("anyone")
def reset(token: str) -> ResponseReturnValue:
    if not link_owner(db(), "reset", token):
        abort(410)
    try:
        hashed = passwords.hashed(request.form["password"])
    except UserError as error:
        return reset_page(token, message_of(error)), 400
    with writing(db()):
        # The link is checked again under the lock, as it works only once.
        owner = link_owner(db(), "reset", token) or abort(410)
        set_password(db(), owner, hashed)
    passwords.log_in(owner)
    flash(gettext("Your password is changed."))
    return redirect(url_for("library.home"), 303)
