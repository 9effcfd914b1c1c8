"""What every view needs: the database, the languages, the person, and names in the reader's language."""

import re
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from typing import cast

from flask import Flask, abort, current_app, flash, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_babel import format_date, format_decimal, get_locale, gettext
from sqlite_utils import Database
from werkzeug.routing import IntegerConverter, Map

from ordvis import limits as engine_limits
from ordvis.errors import UserError
from ordvis.resources.codes import language_name
from ordvis.resources.installed import Languages
from webapp import limits
from webapp.accounts.devices import owner_of
from webapp.accounts.members import ROLES, Person, member
from webapp.accounts.people import LOCAL_PERSON
from webapp.accounts.sessions import Session, find_session
from webapp.jobs.runner import Jobs
from webapp.languages.installed import AppLanguages
from webapp.languages.shared_answers import SharedAnswers
from webapp.store.pool import Pool

# The key in a request's WSGI environment that says that it came through the phone's port.
FROM_NETWORK = "ordvis.from_network"
PHONE_COOKIE = "ordvis-phone"


class _IdConverter(IntegerConverter):
    """A number that SQLite can hold."""

    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map, min=1, max=2**63 - 1)


def init_app(app: Flask) -> None:
    app.extensions["connections"] = Pool(Path(app.instance_path))
    app.extensions["languages"] = AppLanguages(Path(app.instance_path))
    app.extensions["shared_answers"] = SharedAnswers()
    app.url_map.converters["id"] = _IdConverter
    app.teardown_appcontext(_close_database)
    app.jinja_env.filters["language"] = lambda code: language_name(code, str(get_locale()))
    app.jinja_env.filters["day"] = lambda stamp: format_date(date.fromisoformat(stamp[:10]))
    app.jinja_env.globals.update(
        limits=vars(engine_limits) | vars(limits),
        locale=get_locale,
        may=may,
        is_classroom=is_classroom,
        is_from_network=is_from_network,
    )


def db() -> Database:
    if "db" not in g:
        g.db_cleanup = ExitStack()
        g.db = g.db_cleanup.enter_context(current_app.extensions["connections"].connection())
    return cast(Database, g.db)


def _close_database(_error: BaseException | None) -> None:
    if "db" in g:
        del g.db
        g.pop("db_cleanup").close()


def languages() -> Languages:
    return cast(Languages, current_app.extensions["languages"])


def shared_answers() -> SharedAnswers:
    return cast(SharedAnswers, current_app.extensions["shared_answers"])


def jobs() -> Jobs:
    return cast(Jobs, current_app.extensions["jobs"])


def current_session() -> Session | None:
    return find_session(db(), session["token"]) if "token" in session else None


def account() -> Person | None:
    """Who is logged in to the classroom."""
    if "account" not in g:
        # Set first, so that the error page does not ask a failing database again.
        g.account = None
        if current := current_session():
            g.account = member(db(), current.person)
    return cast(Person | None, g.account)


def person() -> int:
    return (account() or abort(401)).id if is_classroom() else LOCAL_PERSON


def back_to_page(message: str) -> ResponseReturnValue:
    """Redirect to the blueprint's ``page`` view after a change, and show the message at its top."""
    flash(message)
    return redirect(url_for(".page"), 303)


def message_of(error: UserError) -> str:
    return str(gettext(error.template, **{name: _localised(value) for name, value in error.values.items()}))


def _localised(value: object) -> object:
    if isinstance(value, UserError):
        return message_of(value)
    # The command line shows the same errors, so a large number arrives as a string with English thousands
    # separators.
    if isinstance(value, str) and re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3}){1,5}", value):
        value = int(value.replace(",", ""))
    return format_decimal(value) if type(value) in (int, float) else value


def may(level: str) -> bool:
    """Whether the person has this level of access. Templates can call it too."""
    if level == "anyone":
        return True
    if not is_classroom():
        return not is_from_network() or (level != "teacher" and _is_paired_phone())
    found = account()
    return found is not None and ROLES.index(found.role) >= ROLES.index(level)


def is_classroom() -> bool:
    return bool(current_app.config.get("CLASSROOM"))


def is_from_network() -> bool:
    """Whether the request came through the port that a server without accounts opens for the phone."""
    return FROM_NETWORK in request.environ


def _is_paired_phone() -> bool:
    if "is_paired" not in g:
        # Set first, so that the error page does not ask a failing database again.
        g.is_paired = False
        g.is_paired = owner_of(db(), "phone", request.cookies.get(PHONE_COOKIE, "")) is not None
    return bool(g.is_paired)
