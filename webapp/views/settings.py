"""The display settings and the interface language. They are kept in cookies, so they need no login."""

from datetime import timedelta

from flask import Blueprint, Response, abort, request

from webapp.http import locales
from webapp.http.access import allow

blueprint = Blueprint("settings", __name__)

# The empty value is the default, and needs no cookie.
_CHOICES = {
    "size": ("", "small", "large", "largest"),
    "leading": ("", "tight", "loose"),
    "theme": ("", "light", "dark"),
    "language": ("", *locales.LANGUAGES),
}
_KEPT = timedelta(days=400)


@blueprint.app_template_global()
def setting(name: str) -> str:
    value = request.cookies.get(f"ordvis-{name}", "")
    return value if value in _CHOICES[name] else ""


@blueprint.app_template_global()
def interface_languages() -> list[tuple[str, str, bool]]:
    """Each language's code, its name, and whether it is a translation."""
    return [(code, name, code != locales.ORIGINAL) for code, name in locales.LANGUAGES.items()]


@blueprint.post("/ui/settings")
@allow("anyone")
def save() -> Response:
    # The cookies are set here rather than by the script, because Safari deletes a script's cookies after a
    # week.
    response = Response(status=204)
    for name in _CHOICES.keys() & request.form.keys():
        value = request.form[name]
        if value not in _CHOICES[name]:
            abort(400)
        age = _KEPT if value else 0
        response.set_cookie(f"ordvis-{name}", value, max_age=age, httponly=True, samesite="Lax")
    return response
