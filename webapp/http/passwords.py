"""Hashing and checking passwords, and starting a session.

This is in the web layer because no other layer may import Werkzeug.
"""

import secrets
import threading
from functools import cache
from typing import cast

from flask import Flask, Response, after_this_request, current_app, request, session
from itsdangerous import BadData, URLSafeSerializer
from werkzeug.security import check_password_hash, generate_password_hash

from ordvis.errors import UserError
from webapp import limits
from webapp.accounts.members import Person, name_key, named, password_hash
from webapp.accounts.sessions import end_session, start_session
from webapp.accounts.wrong_tries import WrongTries
from webapp.http.context import current_session, db

_BROWSER_COOKIE = "ordvis-browser"
_YEAR_SECONDS = 365 * 24 * 3600
# Each hash takes 32 MB and a whole core, so other logins wait their turn.
_hashing = threading.BoundedSemaphore(2)
_making_decoy = threading.Lock()


def init_app(app: Flask) -> None:
    app.extensions["wrong_tries"] = {
        "passwords": WrongTries(limits.WRONG_PASSWORDS_PER_NAME, limits.WRONG_PASSWORDS_PER_ADDRESS),
        # A code is tried without a user name, so wrong codes are counted per address. The limit allows for
        # the typing mistakes of a whole class.
        "codes": WrongTries(limits.WRONG_CODES_PER_ADDRESS, limits.WRONG_CODES_PER_ADDRESS),
    }
    app.jinja_env.globals["password_lengths"] = (limits.SHORTEST_PASSWORD, limits.LONGEST_PASSWORD)


def hashed(password: str) -> str:
    if not limits.SHORTEST_PASSWORD <= len(password) <= limits.LONGEST_PASSWORD:
        raise UserError(
            "Choose a password of %(least)s to %(most)s characters.",
            least=limits.SHORTEST_PASSWORD,
            most=limits.LONGEST_PASSWORD,
        )
    with _hashing:
        return generate_password_hash(password, "scrypt")


@cache
def _decoy() -> str:
    """A hash that is checked when a name is unknown, so that the answer takes as long as for a known name."""
    return hashed(secrets.token_hex())


def wrong_tries(kind: str) -> WrongTries:
    return cast(WrongTries, current_app.extensions["wrong_tries"][kind])


def verified(name: str, password: str) -> Person | None:
    """The owner of this name and password."""
    found = named(db(), name)
    with _making_decoy:
        decoy = _decoy()
    expected = password_hash(db(), found.id) if found else decoy

    def check() -> Person | None:
        with _hashing:
            return found if check_password_hash(expected, password[: limits.LONGEST_PASSWORD + 1]) else None

    browser = _known_browser(found.id) if found else None
    who = f"browser {browser}" if browser else f"name {name_key(name)}"
    # Wrong tries count against the stored hash, so a new password lifts a lock-out in every browser.
    return wrong_tries("passwords").attempt(f"{expected} {who}", request.remote_addr or "", check)


def _serializer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="browser")


def _known_browser(person: int) -> str | None:
    """The id of this browser, if this person was the last to log in with it.

    Such a browser has its own allowance of wrong tries, so that others cannot lock the person out.
    """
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
