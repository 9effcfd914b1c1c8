"""Turning the phone's access on and off, and pairing it."""

from datetime import timedelta
from typing import cast

from flask import Blueprint, abort, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from ordvis.errors import UserError
from webapp.accounts.devices import add_device, remove_phone
from webapp.http.access import allow
from webapp.http.context import PHONE_COOKIE, db, is_from_network, may, person
from webapp.http.phone import Phone

blueprint = Blueprint("phone", __name__)
_KEPT = timedelta(days=400)


def _phone() -> Phone:
    """The phone connection. A classroom has none, since a phone logs in there like any other browser."""
    return cast(Phone, current_app.extensions.get("phone") or abort(404))


@blueprint.post("/connections/phone")
@allow("teacher")
def turn_on() -> ResponseReturnValue:
    _phone().start_pairing()
    return redirect(url_for("connections.page", _anchor="phone"), 303)


@blueprint.post("/connections/phone/off")
@allow("teacher")
def turn_off() -> ResponseReturnValue:
    _phone().close()
    remove_phone(db())
    flash(gettext("No phone has access now, and Ordvis listens only on this computer."))
    return redirect(url_for("connections.page"), 303)


@blueprint.get("/pair/<code>")
@allow("anyone")
def confirm(code: str) -> ResponseReturnValue:
    """Ask for confirmation.

    A camera app may open the link to preview it, so this does not use up the code.
    """
    return render_template("connections/pair.html") if _phone().is_code(code) else _used_up()


@blueprint.post("/pair/<code>")
@allow("anyone")
def pair(code: str) -> ResponseReturnValue:
    if not _phone().use_code(code):
        return _used_up()
    token = add_device(db(), person(), "phone", request.user_agent.string.partition("(")[2].partition(")")[0])
    response = redirect(url_for("library.home"), 303)
    response.set_cookie(PHONE_COOKIE, token, _KEPT, httponly=True, samesite="Lax")
    return response


def _used_up() -> ResponseReturnValue:
    if is_from_network() and may("learner"):
        return redirect(url_for("library.home"), 303)
    raise UserError(
        "This code has already been used or has expired. Get a new one on the computer’s Connections page."
    )
