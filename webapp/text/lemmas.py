"""Context-free lemmas from simplemma, and the terms that a text or a translation is counted as."""

from functools import lru_cache

import regex
import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from webapp.lexicon.spelling import fold
from webapp.text.grammar import grammar_of

TERM = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:['’]\p{L}+)?")
_SIMPLEMMA_CODES = {"bs": "hbs", "hr": "hbs", "sh": "hbs", "sr": "hbs", "fil": "tl"}


def _simplemma_code(language: str) -> str | None:
    code = language.partition("-")[0]
    code = _SIMPLEMMA_CODES.get(code, code)
    return code if code in SUPPORTED_LANGUAGES else None


def has_lemmatiser(language: str) -> bool:
    return _simplemma_code(language) is not None


def guess_lemma(word: str, language: str) -> str:
    """simplemma's lemma, or the word itself in a language that simplemma lacks."""
    code = _simplemma_code(language)
    return simplemma.lemmatize(word, code, low_memory=True) if code and word else word


def is_known(word: str, language: str) -> bool:
    """Whether simplemma lists the word, so that its lemma is more than a guess."""
    code = _simplemma_code(language)
    return bool(code and word and simplemma.is_known(word, code, low_memory=True))


@lru_cache(maxsize=100_000)
def term_of(word: str, language: str) -> tuple[str, bool]:
    """A word's lower-case lemma, and whether it is a content word."""
    key = fold(word)
    if key in grammar_of(language).function_words:
        return key, False
    lemma = fold(guess_lemma(key, language))
    return lemma, len(lemma) > 1 and lemma not in grammar_of(language).function_words


def content_terms(phrase: str, language: str) -> tuple[str, ...]:
    """The lemmas of a phrase's content words.

    >>> content_terms("a pair of sand dunes", "en")
    ('pair', 'sand', 'dune')
    """
    terms = (term_of(word, language) for word in TERM.findall(phrase))
    return tuple(lemma for lemma, is_content in terms if is_content)


def is_lemma(phrase: str, language: str) -> bool:
    """False for an inflected form, such as "trains" or "elected"."""
    return all(term_of(word, language)[0] == fold(word) for word in TERM.findall(phrase))
