"""Who may call the API from a browser: the app's own pages, and an extension that has a token."""

from flask import Flask, Response, abort, g, request

from webapp.accounts.devices import owner_of
from webapp.accounts.members import member
from webapp.http.context import db

_EXTENSION_ORIGINS = ("chrome-extension://", "moz-extension://")


def init_app(app: Flask) -> None:
    app.before_request(_check)
    app.after_request(_let_extensions_read)


def _is_from_extension() -> bool:
    return request.path.startswith("/api/") and (request.origin or "").startswith(_EXTENSION_ORIGINS)


def _check() -> Response | None:
    if request.blueprint != "api":
        return None
    if request.method == "OPTIONS" and _is_from_extension():
        return Response(status=204)
    given = request.authorization
    if given and given.type == "bearer":
        g.account = member(db(), owner_of(db(), "extension", given.token or "") or abort(401))
        g.has_token = True
    elif request.origin and request.origin.partition("://")[2] != request.host:
        abort(401)
    return None


def require_token() -> None:
    """Refuse a request that has no extension token.

    Another site can make a browser send a cookie or a remembered password, but never the token.
    """
    if not g.get("has_token"):
        abort(401)


def _let_extensions_read(response: Response) -> Response:
    """Add CORS headers, so that the extension does not need the permission to fetch from any host."""
    if _is_from_extension():
        response.access_control_allow_origin = request.origin
        response.headers["Access-Control-Allow-Headers"] = "Authorization, Content-Type"
        response.access_control_max_age = 7200
        response.vary.add("Origin")
    return response
