"""The key that all inflections and accepted variants of a word share."""

from webapp.lexicon.lookup import Lexicon
from webapp.text.tokens import Reading


def headword_of(lexicon: Lexicon, reading: Reading) -> str:
    """Keeps its letter case, since German Essen and essen are two words."""
    word = lexicon.word(reading.lemma, reading.pos)
    return word.headword if word else reading.lemma
