"""Finding the headword under which the reader will look for an imported word."""

from dataclasses import replace

from ordvis import limits
from ordvis.lexicon.spelling import composed
from ordvis.nlp.headwords import headword_of
from ordvis.nlp.tokens import Analysis
from ordvis.pair import Pair
from webapp.study.word_files import ImportedWord

# Lemmatisers group pronouns and determiners by paradigm, such as Spanish me under yo, but a learner meets
# each as a separate word.
_NOT_INFLECTIONS = ("PRON", "DET")


def with_headword(word: ImportedWord, pair: Pair | None, has_parent: bool) -> ImportedWord:
    """The word with its headword filled in. ``has_parent`` means that a given headword comes from Lute."""
    word = replace(word, lemma=composed(word.lemma), headword=composed(word.headword))
    if pair and word.headword and has_parent:
        return replace(word, headword=_as_listed(pair, word.headword, ""))
    if pair and not word.headword and len(word.lemma) <= limits.SAVED_WORD_CHARACTERS:
        return replace(word, headword=_headword(pair, word.lemma, word.pos))
    return replace(word, headword=word.headword or word.lemma)


def _as_listed(pair: Pair, lemma: str, pos: str) -> str:
    """The dictionary's headword for a lemma, which may be a variant spelling of it."""
    return headword_of(pair.lexicon, Analysis(lemma, pos or next(iter(pair.lexicon.classes(lemma)), "")))


def _headword(pair: Pair, term: str, pos: str) -> str:
    """The headword for a term that has no sentence to disambiguate it.

    A term is its own headword unless it can only be an inflection. French été is a form of être, but it is
    also the word for summer.
    """
    classes = pair.lexicon.classes(term)
    if classes and (not pos or pos in classes or classes == [""]):
        return _as_listed(pair, term, pos)
    tokens = list(pair.analyser.tokens(term))
    if len(tokens) == 1:
        analyses = [one for one in tokens[0].analyses if one.pos == pos] or tokens[0].analyses
        best = next((one for one in analyses if one.lemma.casefold() == term.casefold()), analyses[0])
        if best.lemma.casefold() == term.casefold() or best.pos not in _NOT_INFLECTIONS:
            return headword_of(pair.lexicon, best)
    elif tokens and (unit := tokens[0].unit) and len(unit.spans) == len(tokens):
        return headword_of(pair.lexicon, unit.analysis)
    return term
