"""Hashing and checking passwords, and starting a session. Here because only the web layer knows Werkzeug."""

import secrets
from functools import cache
from typing import cast

from flask import Flask, Response, abort, after_this_request, current_app, request, session
from itsdangerous import BadData, URLSafeSerializer
from werkzeug.security import check_password_hash, generate_password_hash

from webapp import limits
from webapp.accounts.members import Member, name_key, named, password_hash
from webapp.accounts.sessions import end_session, start_session
from webapp.accounts.throttle import Throttle
from webapp.errors import UserError
from webapp.views.shared import current_session, db

_BROWSER_COOKIE = "ordvis-browser"
_YEAR_SECONDS = 365 * 24 * 3600


def init_app(app: Flask) -> None:
    app.extensions["throttles"] = {
        "passwords": Throttle(limits.WRONG_PASSWORDS_PER_NAME, limits.WRONG_PASSWORDS_PER_ADDRESS),
        # A guessed code has no name, so its subject is the address, with room for a whole class's slips.
        "codes": Throttle(limits.WRONG_CODES_PER_ADDRESS, limits.WRONG_CODES_PER_ADDRESS),
    }
    app.jinja_env.globals["password_lengths"] = (limits.SHORTEST_PASSWORD, limits.LONGEST_PASSWORD)


def hashed(password: str) -> str:
    if not limits.SHORTEST_PASSWORD <= len(password) <= limits.LONGEST_PASSWORD:
        raise UserError(
            "Choose a password of %(least)s to %(most)s characters.",
            least=limits.SHORTEST_PASSWORD,
            most=limits.LONGEST_PASSWORD,
        )
    return generate_password_hash(password, "scrypt")


@cache
def _decoy() -> str:
    """Checked when a name is unknown, so that the answer takes as long."""
    return hashed(secrets.token_hex())


def throttle(kind: str) -> Throttle:
    return cast(Throttle, current_app.extensions["throttles"][kind])


def verified(name: str, password: str) -> Member | None:
    """The owner of this name and password."""
    found = named(db(), name)
    browser = _known_browser(found.id) if found else None
    subject = f"browser {browser}" if browser else f"name {name_key(name)}"
    address = request.remote_addr or ""
    if not throttle("passwords").admit(subject, address):
        abort(429)
    decoy = _decoy()
    expected = password_hash(db(), found.id) if found else decoy
    if not check_password_hash(expected, password[: limits.LONGEST_PASSWORD + 1]):
        return None
    throttle("passwords").forgive(subject, address)
    return found


def _serializer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="browser")


def _known_browser(person: int) -> str | None:
    """A browser where this person logged in last has tries of its own, which no one else can use up."""
    try:
        owner, browser = _serializer().loads(request.cookies.get(_BROWSER_COOKIE, ""))
    except BadData:
        return None
    return browser if owner == person else None


def log_out() -> None:
    if current := current_session():
        end_session(db(), current.person, current.id)
    session.clear()


def log_in(person: int) -> None:
    log_out()
    session["token"] = start_session(db(), person, request.user_agent.string)
    mark = _serializer().dumps([person, secrets.token_hex(8)])

    @after_this_request
    def remember_browser(response: Response) -> Response:
        secure = current_app.config["SESSION_COOKIE_SECURE"]
        response.set_cookie(
            _BROWSER_COOKIE, mark, _YEAR_SECONDS, secure=secure, httponly=True, samesite="Lax"
        )
        return response
