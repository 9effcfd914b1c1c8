"""The application factory."""

import mimetypes
import secrets
from collections.abc import Sequence
from pathlib import Path

from flask import Flask, Response, request
from flask_wtf.csrf import CSRFProtect
from htmx_flask import Htmx

from ordvis.util.files import replacing
from webapp import limits, paths
from webapp.http import access_check, api_access, context, errors, locales, passwords, rate_limit, traffic
from webapp.http.overload import refuse_if_overloaded
from webapp.http.templates import FastEnvironment
from webapp.jobs.runner import Jobs
from webapp.store.archive import SECRET_KEY
from webapp.store.database import migrate
from webapp.views import api
from webapp.views.blueprints import BLUEPRINTS

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
# On Windows, Python takes these from the registry, where .js is often text/plain. Browsers refuse that.
_STATIC_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "manifest-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def create_app(instance: Path, hosts: Sequence[str] = (), classroom: bool = False) -> Flask:
    """``hosts`` are the names, besides the loopback ones, that the app answers to."""
    for suffix, kind in _STATIC_TYPES.items():
        mimetypes.add_type(kind, suffix)
    migrate(instance)
    app = Flask(
        "webapp", static_folder=paths.STATIC, template_folder=paths.TEMPLATES, instance_path=str(instance)
    )
    app.config.update(
        CLASSROOM=classroom,
        SECRET_KEY=_secret_key(instance),
        # Cookies ignore ports, so Flask's default name would clash with other local apps.
        SESSION_COOKIE_NAME="ordvis",
        SESSION_COOKIE_SAMESITE="Lax",
        TRUSTED_HOSTS=[*LOOPBACK_NAMES, *hosts],
        MAX_CONTENT_LENGTH=limits.REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=limits.REQUEST_BYTES,
        # A page may stay open for days.
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.jinja_environment = FastEnvironment
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    traffic.init_app(app)
    Htmx(app)
    locales.init_app(app)
    app.before_request(refuse_if_overloaded)
    app.before_request(access_check.accept_password)
    api_access.init_app(app)
    rate_limit.init_app(app)
    # Before the CSRF check, so that an ended login is reported as such.
    app.before_request(access_check.check_access)
    CSRFProtect(app).exempt(api.blueprint)
    context.init_app(app)
    passwords.init_app(app)
    app.extensions["jobs"] = Jobs(instance)
    for blueprint in (errors.blueprint, *BLUEPRINTS):
        app.register_blueprint(blueprint)
    app.after_request(_protect)
    return app


def _protect(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if context.is_classroom() and request.endpoint != "static":
        # Otherwise the next pupil at this computer could use Back to see the previous pupil's pages.
        response.headers["Cache-Control"] = "no-store"
    return response


def _secret_key(instance: Path) -> str:
    path = instance / SECRET_KEY
    # A crash of the disk can leave a file empty or full of zeros, and anyone could sign with that.
    if not (path.exists() and path.read_bytes().strip(b"\0 \r\n")):
        with replacing(path, private=True) as scratch:
            scratch.write_text(secrets.token_hex(32))
    return path.read_text(errors="replace")
