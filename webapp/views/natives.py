"""The form fields that ask for a person's native languages."""

from collections.abc import Set

from flask import request
from flask_babel import get_locale

from webapp import limits
from webapp.errors import UserError
from webapp.languages.codes import known_languages, language_code
from webapp.views.shared import languages


def chosen_natives() -> set[str]:
    tags = request.form.getlist("language")
    if len(tags) > limits.NATIVE_LANGUAGES:
        raise UserError("Choose at most %(most)s native languages.", most=limits.NATIVE_LANGUAGES)
    return {language_code(tag) for tag in tags if tag}


def native_choices(chosen: Set[str]) -> dict[str, object]:
    """The installed source languages come first, as they decide which ratings count as native."""
    sources = sorted({source for source, _ in languages().pairs()})
    offered = [*sources, *sorted(chosen - set(sources))]
    known = known_languages(str(get_locale()))
    others = [
        (code, name) for code, name in known.items() if code not in offered and language_code(code) == code
    ]
    return {"offered": offered, "chosen": chosen, "others": sorted(others, key=lambda other: other[1])}
