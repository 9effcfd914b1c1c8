"""Telling which edition of Wiktionary an entry comes from, and so which language its glosses are in."""

from functools import lru_cache

from babel import Locale, localedata

# The editions that Wiktextract reads.
_EDITIONS = "cs de el en es fr id it ja ko ku ms nl pl pt ru th tr vi zh"


@lru_cache(100)
def may_be_edition(edition: str, language: str, name: str) -> bool:
    """Whether an entry that calls its ``language`` by this ``name`` may come from ``edition``.

    An entry does not state its edition, but it names its language in the edition's language.

    >>> may_be_edition("en", "de", "Deutsch"), may_be_edition("es", "de", "Alemán")
    (False, True)
    """
    candidates = filter(localedata.exists, {*_EDITIONS.split(), edition, language})
    fitting = {code for code in candidates if _is_called(language, name, code)}
    return edition in fitting or not fitting


def _is_called(language: str, name: str, edition: str) -> bool:
    known = str(Locale(edition).languages.get(language, "")).casefold()
    # Some editions add their word for "language", as in "język polski" and "Bahasa Indonesia".
    return bool(known) and f" {known} " in f" {name.casefold()} "
