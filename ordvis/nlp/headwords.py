"""The key that all inflections and accepted variants of a word share."""

from ordvis.lexicon.lookup import Lexicon
from ordvis.nlp.tokens import Analysis


def headword_of(lexicon: Lexicon, analysis: Analysis) -> str:
    """The headword keeps its letter case, since German Essen and essen are two words."""
    return lexicon.headword(analysis.lemma, analysis.pos)
