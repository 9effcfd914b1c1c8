"""How common a word is in a language that may have no corpus here."""

from functools import cache

import numpy as np

from ordvis import paths
from ordvis.corpus.table import Floats, Table
from ordvis.util.word_numbers import WordNumbers

# The short lists stop at one in a million. They take a few megabytes, and the long ones a hundred.
_LIST = "small"
# The bundled counts have the commonest Nynorsk words. Most of the others are spelt as in Bokmål.
_STAND_INS = {"nn": "nb", "hr": "sh", "bs": "sh", "sr": "sh", "tl": "fil"}


@cache
def _counted(language: str) -> Table | None:
    path = paths.DICTIONARIES / "frequencies" / f"{language}.assoc"
    return Table(path) if path.exists() else None


def has_frequency_list(language: str) -> bool:
    # Imported here because it is slow to load, and most pairs never need it.
    import wordfreq

    return _STAND_INS.get(language, language) in wordfreq.available_languages(_LIST)


def frequency_list(language: str) -> dict[str, float]:
    """Each word's share of running text, commonest first. It is read anew, since wordfreq would keep it."""
    import wordfreq

    file = wordfreq.available_languages(_LIST).get(_STAND_INS.get(language, language))
    bands = wordfreq.read_cBpack(file) if file else []
    return {word: wordfreq.cB_to_freq(-number) for number, band in enumerate(bands) for word in band}


@cache
def _compact_list(language: str) -> tuple[WordNumbers, Floats]:
    listed = frequency_list(language)
    return WordNumbers(list(listed)), np.array(list(listed.values()))


def listed_per_million(word: str, language: str) -> float:
    """0 for a rare word, and for every word of a language with no list."""
    counted = _counted(language)
    words, frequencies = _compact_list(language)
    number = words.get(word.casefold())
    listed = 0.0 if number is None else 1e6 * float(frequencies[number])
    if not counted:
        return listed
    return counted.per_million(word.lower()) or min(listed, counted.rarest_per_million)
