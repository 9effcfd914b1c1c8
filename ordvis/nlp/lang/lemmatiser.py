"""Context-free lemmas from simplemma, and the terms that a text or a translation is counted as."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

import regex
import simplemma
from simplemma.strategies import DefaultStrategy, DictionaryFactory, DictionaryLookupStrategy
from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY, TrieDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from ordvis.lexicon.spelling import fold
from ordvis.util import caches
from ordvis.util.files import checksum

TERM = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:['’]\p{L}+)?")
_SIMPLEMMA_CODES = {"bs": "hbs", "hr": "hbs", "sh": "hbs", "sr": "hbs", "fil": "tl"}


def _simplemma_code(language: str) -> str | None:
    code = language.partition("-")[0]
    code = _SIMPLEMMA_CODES.get(code, code)
    return code if code in SUPPORTED_LANGUAGES else None


def has_lemmatiser(language: str) -> bool:
    return _simplemma_code(language) is not None


def trie_file(instance: Path, language: str) -> Path | None:
    """The path of simplemma's unpacked word list. With it, German opens in 10 ms instead of a second."""
    code = _simplemma_code(language)
    return instance / "cache" / f"lemmas-{simplemma.__version__}" / f"{code}.dic" if code else None


def write_trie(path: Path) -> None:
    """Unpack simplemma's list to a path from ``trie_file``. This takes seconds, and hundreds of megabytes."""
    TrieDictionaryFactory(disk_cache_dir=str(path.parent)).get_dictionary(path.stem)
    path.with_suffix(".crc").write_text(str(checksum(path)))


def intact_trie(instance: Path, language: str) -> Path | None:
    """The path of the unpacked list if its checksum is right, or else None.

    The file is only a cache, and a damaged one could crash the library that reads it.
    """
    path = trie_file(instance, language)
    with suppress(OSError):
        if path and path.with_suffix(".crc").read_bytes() == b"%d" % checksum(path):
            return path
    return None


class Lemmatiser:
    """Finds lemmas with simplemma. In a language that simplemma lacks, every word is its own lemma."""

    def __init__(self, language: str, function_words: Collection[str], trie: Path | None) -> None:
        self._code = _simplemma_code(language)
        self._function_words = function_words
        lists: DictionaryFactory = LOW_MEMORY_DICTIONARY_FACTORY
        if trie:
            lists = TrieDictionaryFactory(disk_cache_dir=str(trie.parent))
        self._listed = DictionaryLookupStrategy(lists)
        self._simplemma = simplemma.Lemmatizer(
            cache_max_size=200, lemmatization_strategy=DefaultStrategy(dictionary_factory=lists)
        )
        self.term = caches.TERMS.around(self._term)

    def guess(self, word: str) -> str:
        return self._simplemma.lemmatize(word, self._code) if self._code and word else word

    def is_known(self, word: str) -> bool:
        """Whether simplemma lists the word, so that its lemma is more than a guess."""
        if not (self._code and word):
            return False
        return self._listed.get_lemma(normalize("NFC", word), self._code) is not None

    def _term(self, word: str) -> tuple[str, bool]:
        """A word's lower-case lemma, and whether it is a content word."""
        key = fold(word)
        if key in self._function_words:
            return key, False
        lemma = fold(self.guess(key))
        return lemma, len(lemma) > 1 and lemma not in self._function_words

    def content_terms(self, phrase: str) -> tuple[str, ...]:
        """The lemmas of a phrase's content words.

        >>> Lemmatiser("en", {"a", "of"}, None).content_terms("a pair of sand dunes")
        ('pair', 'sand', 'dune')
        """
        return tuple(lemma for lemma, is_content in map(self.term, TERM.findall(phrase)) if is_content)

    def is_lemma(self, phrase: str) -> bool:
        """False for an inflected form, such as "trains" or "elected"."""
        return all(self.term(word)[0] == fold(word) for word in TERM.findall(phrase))
