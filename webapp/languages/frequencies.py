"""How common a word is in a language that may have no corpus here."""

from functools import cache

from webapp import paths
from webapp.corpus.table import Table

# wordfreq's short lists stop at one in a million, and take a few megabytes where the long ones take a hundred.
_LIST = "small"
# Most Nynorsk words are spelt as in Bokmål. The bundled counts speak for the others.
_STAND_INS = {"nn": "nb", "hr": "sh", "bs": "sh", "sr": "sh", "tl": "fil"}


@cache
def _counted(language: str) -> Table | None:
    path = paths.DICTIONARIES / "frequencies" / f"{language}.assoc"
    return Table(path) if path.exists() else None


@cache
def _listed(language: str) -> dict[str, float]:
    # Imported here because it is slow to load, and translations never need it.
    import wordfreq

    code = _STAND_INS.get(language, language)
    return wordfreq.get_frequency_dict(code, _LIST) if code in wordfreq.available_languages(_LIST) else {}


def listed_per_million(word: str, language: str) -> float:
    """0 for a rare word, and for every word of a language with no list."""
    counted = _counted(language)
    listed = 1e6 * _listed(language).get(word.casefold(), 0.0)
    return max(listed, counted.per_million(word.lower())) if counted else listed
