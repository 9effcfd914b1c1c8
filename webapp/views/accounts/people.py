"""The teacher's list of people: invitations, roles, resets and removal."""

from urllib.parse import urljoin, urlsplit

from flask import Blueprint, abort, current_app, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from ordvis.errors import UserError
from webapp.accounts.invitations import LINK_DAYS, invitations, invite, new_link, revoke
from webapp.accounts.members import ROLES, Person, everyone, member, set_role
from webapp.accounts.people import native_languages
from webapp.accounts.personal_data import erase
from webapp.accounts.sessions import end_sessions, sessions_of
from webapp.accounts.tokens import new_token
from webapp.http.access import allow
from webapp.http.access_check import confirm_password, require_classroom
from webapp.http.context import back_to_page, db, message_of, person
from webapp.views.accounts.joining import invitation_path

blueprint = Blueprint("people", __name__)
blueprint.before_request(require_classroom)


def _link(path: str) -> str:
    return urljoin(str(current_app.config.get("PUBLIC_URL") or request.host_url), path)


def _form_key() -> str | None:
    """A key that is the same when a form is sent again, as by a reload. Only this session can know it."""
    key = request.form.get("form_key")
    return f"{session['token']} {key}" if key else None


def _with_account(person_id: int) -> Person:
    found = member(db(), person_id)
    return found if found and found.has_account else abort(404)


def _someone_else(person_id: int) -> None:
    # One's own account is changed on the Account page, which asks for the password first.
    if person_id == person():
        raise UserError("Change your own account on the Account page.")


@blueprint.errorhandler(UserError)
def _refused(error: UserError) -> ResponseReturnValue:
    return page(message_of(error)), 400


@blueprint.get("/people")
@allow("teacher")
def page(error: str = "") -> str:
    people = everyone(db())
    return render_template(
        "accounts/people.html",
        me=person(),
        members=[
            (one, sorted(native_languages(db(), one.id)), len(sessions_of(db(), one.id)))
            for one in people
            if one.has_account
        ],
        imported=[one for one in people if not one.has_account],
        invitations=[(made, _link(invitation_path(made.code))) for made in invitations(db())],
        code_page=_link(url_for("joining.code_page")),
        is_local=urlsplit(_link("/")).hostname in ("localhost", "127.0.0.1", "::1"),
        roles=ROLES,
        form_key=new_token(),
        error=error,
    )


@blueprint.post("/people/invitations")
@allow("teacher")
def add_invitation() -> ResponseReturnValue:
    invite(db(), request.form["role"], person(), _form_key())
    return back_to_page(gettext("The invitation is ready. Share its code or its link."))


@blueprint.post("/people/invitations/<id:invitation>/revoke")
@allow("teacher")
def revoke_invitation(invitation: int) -> ResponseReturnValue:
    revoke(db(), invitation)
    return back_to_page(gettext("The invitation is revoked. Those who joined with it keep their accounts."))


@blueprint.post("/people/<id:person_id>/role")
@allow("teacher")
def change_role(person_id: int) -> ResponseReturnValue:
    role = request.form["role"]
    set_role(db(), _with_account(person_id).id, role)
    if person_id == person() and role != "teacher":
        return redirect(url_for("account.page"), 303)
    return back_to_page(gettext("Saved."))


@blueprint.post("/people/<id:person_id>/reset")
@allow("teacher")
def reset_link(person_id: int) -> str:
    _someone_else(person_id)
    owner = _with_account(person_id)
    token = new_link(db(), "reset", owner.id, person(), _form_key())
    link = _link(url_for("login.reset_page", token=token))
    return render_template("accounts/reset_link.html", owner=owner, link=link, days=LINK_DAYS)


@blueprint.post("/people/<id:person_id>/logout")
@allow("teacher")
def log_out(person_id: int) -> ResponseReturnValue:
    owner = _with_account(person_id)
    end_sessions(db(), owner.id)
    return back_to_page(gettext("%(name)s is logged out everywhere.", name=owner.name))


@blueprint.route("/people/<id:person_id>/delete", methods=["GET", "POST"])
@allow("teacher")
def delete(person_id: int) -> ResponseReturnValue:
    _someone_else(person_id)
    owner = member(db(), person_id)
    if request.method != "POST":
        return render_template("accounts/delete.html", owner=owner or abort(404))
    if owner is None:
        return back_to_page(gettext("That person is already deleted."))
    try:
        confirm_password()
    except UserError as error:
        return render_template("accounts/delete.html", owner=owner, error=message_of(error)), 400
    erase(db(), owner.id, new_owner=person())
    return back_to_page(gettext("%(name)s and their data are deleted.", name=owner.name or owner.pseudonym))
