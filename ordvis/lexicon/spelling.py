"""One spelling for words that differ only in how they were typed."""

import unicodedata

import regex

from ordvis import limits

# Soft hyphens, zero-width characters and direction marks. The joiners go too: they shape letters
# in Persian and Indic scripts, but writers and dictionaries use them inconsistently.
_INVISIBLE = regex.compile(r"\p{Cf}")
_PUNCTUATION = str.maketrans({"’": "'", "ʼ": "'", "´": "'", "‐": "-", "‑": "-"})
_LIGATURE = regex.compile("[\ufb00-\ufb06Ĳĳ]")
# Unicode's stream-safe format allows 30 marks in a row. No word within the limits has this many.
_FLOOD_MARKS = limits.SAVED_WORD_CHARACTERS
_FLOOD = regex.compile(rf"(?<!\p{{M}})(\p{{M}}{{{_FLOOD_MARKS}}})\p{{M}}+")


def composed(text: str) -> str:
    """The text in NFC. A very long run of combining marks is cut, since sorting it takes quadratic time."""
    return unicodedata.normalize("NFC", _FLOOD.sub(r"\1", text) if len(text) > _FLOOD_MARKS else text)


def clean(word: str) -> str:
    """The word as a dictionary prints it, in NFC, with its letter case kept.

    >>> clean("Kran\\u00adken"), clean("aujourd’hui"), clean("ﬁsk")
    ('Kranken', "aujourd'hui", 'fisk')
    """
    if word.isalpha() and "ʼ" not in word and unicodedata.is_normalized("NFKC", word):
        return word
    if not word.isascii():
        word = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), word)
        word = composed(_INVISIBLE.sub("", word)).translate(_PUNCTUATION)
    return " ".join(word.split())


def fold(word: str) -> str:
    """The key that a word is filed under.

    It uses ``lower`` and not ``casefold``, because German Maße and Masse are different words.
    """
    return clean(word).lower()
