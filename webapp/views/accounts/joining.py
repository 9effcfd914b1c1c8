"""Getting an account: by class code, by invitation link, or as the first teacher."""

from collections.abc import Callable

from flask import Blueprint, abort, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from itsdangerous import Signer

from ordvis.errors import UserError
from webapp import limits
from webapp.accounts.invitations import Invitation, cancel_link, find_invitation, link_owner
from webapp.accounts.members import open_account
from webapp.accounts.people import LOCAL_PERSON, native_languages, set_native_languages
from webapp.http import passwords
from webapp.http.access import allow
from webapp.http.access_check import require_classroom
from webapp.http.context import db, message_of
from webapp.store.database import writing
from webapp.views.accounts.native_languages import chosen_native_languages, native_choices

blueprint = Blueprint("joining", __name__)
blueprint.before_request(require_classroom)


def _signer() -> Signer:
    return Signer(current_app.config["SECRET_KEY"], salt="invitation")


def invitation_path(code: str) -> str:
    """An invitation's link.

    It is signed and cannot be guessed, so it works while typed codes are throttled.
    """
    return url_for("joining.invited", token=_signer().sign(code).decode())


@blueprint.get("/join")
@allow("anyone")
def code_page(error: str = "") -> str:
    return render_template("accounts/code.html", error=error)


def _unsigned_invitation(code: str) -> Invitation | None:
    """Look up a code that has no valid signature. It may be a guess, so wrong ones are counted."""
    address = request.remote_addr or ""
    return passwords.wrong_tries("codes").attempt(address, address, lambda: find_invitation(db(), code))


@blueprint.post("/join")
@allow("anyone")
def enter_code() -> ResponseReturnValue:
    found = _unsigned_invitation(request.form["code"])
    if found is None:
        return code_page(gettext("No class has this code. Check it, or ask your teacher.")), 400
    return redirect(invitation_path(found.code), 303)


@blueprint.route("/join/<token>", methods=["GET", "POST"])
@allow("anyone")
def invited(token: str) -> ResponseReturnValue:
    code = token.rpartition(".")[0]
    # After a restore without the secret key, the signatures of earlier links are invalid. Such a link is then
    # treated like a typed code.
    if not (_signer().validate(token) or _unsigned_invitation(code)):
        abort(410)
    return _join(lambda: (find_invitation(db(), code) or abort(410)).role, None)


@blueprint.route("/setup/<token>", methods=["GET", "POST"])
@allow("anyone")
def set_up(token: str) -> ResponseReturnValue:
    return _join(lambda: "teacher" if link_owner(db(), "setup", token) else abort(410), LOCAL_PERSON)


def _join(granted_role: Callable[[], str], existing_person: int | None) -> ResponseReturnValue:
    """Show the form, or create the account. With ``existing_person``, the account is given to that person."""
    role = granted_role()
    if request.method != "POST":
        return _form(
            role, existing_person, native_languages(db(), existing_person) if existing_person else set()
        )
    native_codes = chosen_native_languages()
    try:
        hashed = passwords.hashed(request.form["password"])
        with writing(db()):
            # The link is checked again under the lock, as it may have been used or revoked meanwhile.
            newcomer = open_account(db(), request.form["name"], granted_role(), hashed, existing_person)
            set_native_languages(db(), newcomer, native_codes)
            cancel_link(db(), newcomer)
    except UserError as error:
        return _form(role, existing_person, native_codes, message_of(error)), 400
    passwords.log_in(newcomer)
    flash(gettext("Welcome! Your account is ready."))
    return redirect(url_for("people.page" if existing_person else "library.home"), 303)


def _form(role: str, existing_person: int | None, native_codes: set[str], error: str = "") -> str:
    return render_template(
        "accounts/join.html",
        role=role,
        is_first=existing_person is not None,
        native_form=native_choices(native_codes),
        longest_name=limits.NAME_CHARACTERS,
        error=error,
    )
