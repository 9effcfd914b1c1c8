"""The interface's language: which one a request gets, and its catalogue."""

from contextvars import ContextVar
from functools import cache
from io import BytesIO

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations
from flask import Flask, Response, request
from flask_babel import Babel, Domain, get_locale
from markupsafe import Markup

from webapp import paths

# Each language is listed under its own name, so that people can find theirs in an interface that they cannot
# read.
LANGUAGES = {"en": "English", "nn": "Nynorsk", "de": "Deutsch", "es": "Español"}
ORIGINAL = "en"
COOKIE = "ordvis-language"
_language = ContextVar("language", default=ORIGINAL)
_NEAREST = {"nb": "nn", "no": "nn"}


def init_app(app: Flask) -> None:
    Babel(app, locale_selector=_choose).domain_instance = _Catalogues()
    app.after_request(_vary)
    app.context_processor(_remember_language)
    app.jinja_env.globals["_"] = _translate


def _remember_language() -> dict[str, object]:
    _language.set(str(get_locale() or ORIGINAL))
    return {}


def rendering_language() -> str:
    """The language of the template that is being rendered."""
    return _language.get()


def _translate(message: str, /, **values: object) -> Markup:
    """The ``_`` function of templates.

    Jinja's own looks up the language again for each string, which took a sixth of a click's time.
    """
    language = _language.get()
    return Markup(_compiled(language).gettext(message)) % values if values else _plain(language, message)


@cache
def _plain(language: str, message: str) -> Markup:
    return Markup(_compiled(language).gettext(message)) % {}


def _choose() -> str:
    # Werkzeug's best_match would choose an exact "en" over a "de-AT" that the browser prefers.
    liked = [
        tag.replace("_", "-").split("-")[0].lower()
        for tag, quality in sorted(request.accept_languages, key=lambda pair: -pair[1])
        if quality > 0
    ]
    wishes = [request.cookies.get(COOKIE, ""), *(_NEAREST.get(code, code) for code in liked)]
    return next((code for code in wishes if code in LANGUAGES), ORIGINAL)


def _vary(response: Response) -> Response:
    if request.endpoint != "static":
        response.vary.update(("Accept-Language", "Cookie"))
    return response


class _Catalogues(Domain):  # type: ignore[misc]
    def get_translations(self) -> NullTranslations:
        return _compiled(str(get_locale() or ORIGINAL))


@cache
def _compiled(language: str) -> NullTranslations:
    """The language's catalogue, compiled in memory at first use so that installing needs no build step."""
    if language == ORIGINAL:
        return NullTranslations()
    compiled = BytesIO()
    with paths.catalogue(language).open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return Translations(compiled)
