"""Context-free lemmas from simplemma, and the terms that a text or a translation is counted as."""

from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from unicodedata import normalize

import regex
import simplemma
from simplemma.strategies import DefaultStrategy, DictionaryFactory, DictionaryLookupStrategy
from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY, TrieDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from webapp import paths
from webapp.files import checksum
from webapp.lexicon.spelling import fold
from webapp.text.grammar import grammar_of

TERM = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:['’]\p{L}+)?")
_SIMPLEMMA_CODES = {"bs": "hbs", "hr": "hbs", "sh": "hbs", "sr": "hbs", "fil": "tl"}


@cache
def _simplemma_code(language: str) -> str | None:
    code = language.partition("-")[0]
    code = _SIMPLEMMA_CODES.get(code, code)
    return code if code in SUPPORTED_LANGUAGES else None


def trie_file(instance: Path, language: str) -> Path | None:
    """Where simplemma's list is kept unpacked. German then opens in 10 ms, not in a second."""
    code = _simplemma_code(language)
    return instance / "cache" / f"lemmas-{simplemma.__version__}" / f"{code}.dic" if code else None


def write_trie(path: Path) -> None:
    """``path`` has the name that ``trie_file`` gives. This takes seconds, and several hundred megabytes."""
    TrieDictionaryFactory(disk_cache_dir=str(path.parent)).get_dictionary(path.stem)
    path.with_suffix(".crc").write_text(str(checksum(path)))


@cache
def _dictionaries(code: str) -> DictionaryFactory:
    path = trie_file(paths.instance_folder(), code)
    # The file is only a cache, and a damaged one could crash the library that reads it.
    with suppress(OSError):
        if path and path.with_suffix(".crc").read_bytes() == b"%d" % checksum(path):
            return TrieDictionaryFactory(disk_cache_dir=str(path.parent))
    return LOW_MEMORY_DICTIONARY_FACTORY


@cache
def _lemmatiser(code: str) -> simplemma.Lemmatizer:
    strategy = DefaultStrategy(dictionary_factory=_dictionaries(code))
    return simplemma.Lemmatizer(cache_max_size=4_000, lemmatization_strategy=strategy)


def has_lemmatiser(language: str) -> bool:
    return _simplemma_code(language) is not None


def guess_lemma(word: str, language: str) -> str:
    """simplemma's lemma, or the word itself in a language that simplemma lacks."""
    code = _simplemma_code(language)
    return _lemmatiser(code).lemmatize(word, code) if code and word else word


def is_known(word: str, language: str) -> bool:
    """Whether simplemma lists the word, so that its lemma is more than a guess."""
    code = _simplemma_code(language)
    if not (code and word):
        return False
    return DictionaryLookupStrategy(_dictionaries(code)).get_lemma(normalize("NFC", word), code) is not None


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
