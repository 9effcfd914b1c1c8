"""One spelling for words that differ only in how they were typed."""

import unicodedata

import regex

# Soft hyphens, zero-width characters and direction marks. The joiners go too: they shape letters
# in Persian and Indic scripts, but writers and dictionaries use them inconsistently.
_INVISIBLE = regex.compile(r"\p{Cf}")
_PUNCTUATION = str.maketrans({"’": "'", "ʼ": "'", "´": "'", "‐": "-", "‑": "-"})
_LIGATURE = regex.compile("[\ufb00-\ufb06]")


def clean(word: str) -> str:
    """The word as a dictionary prints it, in NFC, with its letter case kept.

    >>> clean("Kran\\u00adken"), clean("aujourd’hui"), clean("ﬁsk")
    ('Kranken', "aujourd'hui", 'fisk')
    """
    if not word.isascii():
        word = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), word)
        word = unicodedata.normalize("NFC", _INVISIBLE.sub("", word)).translate(_PUNCTUATION)
    return " ".join(word.split())


def fold(word: str) -> str:
    """The key that a word is filed under. Not casefold: German Maße and Masse are two words."""
    return clean(word).lower()
