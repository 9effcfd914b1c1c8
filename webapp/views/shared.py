"""What every view needs: the database, the languages, the person, and names in the reader's language."""

from pathlib import Path
from typing import cast

from flask import Flask, current_app, g
from flask_babel import get_locale, gettext
from sqlite_utils import Database
from werkzeug.routing import IntegerConverter, Map

from webapp import limits
from webapp.accounts.people import LOCAL_PERSON
from webapp.errors import UserError
from webapp.jobs.runner import Jobs
from webapp.languages.codes import language_name
from webapp.languages.installed import Languages
from webapp.store.database import connect


class _IdConverter(IntegerConverter):
    """A number that SQLite can hold."""

    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map, min=1, max=2**63 - 1)


def init_app(app: Flask) -> None:
    app.extensions["languages"] = Languages(Path(app.instance_path))
    app.url_map.converters["id"] = _IdConverter
    app.teardown_appcontext(_close_database)
    app.jinja_env.filters["language"] = lambda code: language_name(code, str(get_locale()))
    app.jinja_env.globals.update(limits=limits, locale=get_locale, may=may, is_classroom=is_classroom)


def db() -> Database:
    if "db" not in g:
        g.db = connect(Path(current_app.instance_path))
    return cast(Database, g.db)


def _close_database(_error: BaseException | None) -> None:
    if "db" in g:
        g.pop("db").close()


def languages() -> Languages:
    return cast(Languages, current_app.extensions["languages"])


def jobs() -> Jobs:
    return cast(Jobs, current_app.extensions["jobs"])


def person() -> int:
    return LOCAL_PERSON


def message_of(error: UserError) -> str:
    return str(gettext(error.template, **error.values))


def may(level: str) -> bool:
    """Whether the person has this level of access. Templates can call it too."""
    return True


def is_classroom() -> bool:
    return bool(current_app.config.get("CLASSROOM"))
