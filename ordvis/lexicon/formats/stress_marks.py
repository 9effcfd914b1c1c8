"""Marks of stress, tone and vowel length, which dictionaries print and running text leaves out."""

import re
import unicodedata

from ordvis.lexicon.spelling import composed

_GRAVE_OR_ACUTE = "[\u0300\u0301]"
# Each pattern is matched against decomposed (NFD) text, and does not match the marks that are part of the
# spelling.
_PATTERNS = {
    "ru uk be rue": _GRAVE_OR_ACUTE,
    # The pronoun ѝ is always written with its accent.
    "bg": f"(?<!^и){_GRAVE_OR_ACUTE}",
    # Ѓ and ќ are letters, as is ć.
    "mk": "(?<![гкГК])\u0301",
    "sh hr sr bs sl": "(?<![cszCSZсзСЗ])[\u0300\u0301\u0302\u0304\u030f\u0311\u0323]",
    "lt": "(?<=i)\u0307|[\u0300\u0301\u0303]",
    # Only the last letter of a word has a written accent.
    "it": rf"{_GRAVE_OR_ACUTE}(?=\w)",
    "la ang grc": "[\u0304\u0306]",
    "ar fa ur": "[\u064b-\u0652\u0670]",
    "he": "[\u05b0-\u05bd\u05c1\u05c2\u05c7]",
}
_MARKS = {code: re.compile(pattern) for codes, pattern in _PATTERNS.items() for code in codes.split()}


def without_stress_marks(word: str, language: str) -> str:
    """
    >>> without_stress_marks("войно\\u0301й", "ru"), without_stress_marks("pàrlo, parlò", "it")
    ('войной', 'parlo, parlò')
    """
    if language not in _MARKS:
        return word
    return composed(_MARKS[language].sub("", unicodedata.normalize("NFD", composed(word))))
