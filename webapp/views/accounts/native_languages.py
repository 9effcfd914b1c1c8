"""The form fields that ask for a person's native languages."""

from collections.abc import Set

from flask import request
from flask_babel import get_locale

from ordvis.errors import UserError
from ordvis.resources.codes import known_languages
from webapp import limits
from webapp.http.context import languages


def chosen_native_languages() -> set[str]:
    tags = request.form.getlist("language")
    if len(tags) > limits.NATIVE_LANGUAGES:
        raise UserError("Choose at most %(most)s native languages.", most=limits.NATIVE_LANGUAGES)
    return {languages().code(tag) for tag in tags if tag}


def native_choices(chosen: Set[str]) -> dict[str, object]:
    """The languages to offer. Installed source languages come first, since they affect ratings' weights."""
    sources = sorted({source for source, _ in languages().pairs()})
    offered = [*sources, *sorted(chosen - set(sources))]
    known = known_languages(str(get_locale()))
    others = [
        (code, name) for code, name in known.items() if code not in offered and languages().code(code) == code
    ]
    return {"offered": offered, "chosen": chosen, "others": sorted(others, key=lambda other: other[1])}
