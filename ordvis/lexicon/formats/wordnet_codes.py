"""How wordnets name parts of speech and languages."""

from collections.abc import Iterable
from pathlib import Path

from babel.core import get_global

from ordvis.errors import UserError

CLASSES = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV", "c": "CCONJ", "p": "ADP"}


def is_language(tag: str, language: str) -> bool:
    """Whether a wordnet's language tag means ``language``. A missing tag matches any language.

    >>> is_language("ita", "it"), is_language("cmn-Hans", "zh"), is_language("en", "de")
    (True, True, False)
    """
    return not tag or _shortest(tag) == _shortest(language)


def _shortest(tag: str) -> str:
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    code = str(get_global("language_aliases").get(code, code)).partition("_")[0]
    return "nb" if code == "no" else code


def check_language(path: Path, tags: Iterable[str], language: str) -> None:
    found = sorted(set(tags))
    if found and not any(is_language(tag, language) for tag in found):
        raise UserError(
            "%(name)s is a thesaurus of another language (%(found)s), not of %(language)s.",
            name=path.name,
            found=", ".join(found)[:80],
            language=language,
        )
