"""A language paired with itself: its thesauri take the place of dictionaries."""

import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from webapp.corpus.statistics import Statistics
from webapp.corpus.table import Table
from webapp.encoder.runtime import Encoder
from webapp.errors import UserError
from webapp.languages.frequencies import listed_per_million
from webapp.languages.pair import Pair
from webapp.languages.stanza_models import load_tagger, model_stamp
from webapp.lexicon.corrections import Correction
from webapp.lexicon.lookup import Lexicon
from webapp.lexicon.model import Dictionary
from webapp.lexicon.shared import SharedHeadwords, SharedTranslations
from webapp.lexicon.storage import DictionaryFile
from webapp.lexicon.substitutes import Substitutes
from webapp.lexicon.thesaurus import SynsetsAlone, ThesaurusFile
from webapp.text.lemmas import content_terms

# The translations through which a word is looked up in another language's table.
_BRIDGED = 3


class Monolingual(Pair):
    """``reading`` is a pair from the language: it tags, and lends its table to a language that has none."""

    is_monolingual = True

    def __init__(self, substitutes: Lexicon, reading: Pair, table: Table | None) -> None:
        super().__init__(reading.source, reading.source, substitutes, table or reading.table)
        self.options, self.analyser = reading.options, reading.analyser
        self.own_table = table
        self.reading = reading

    def _terms(self, phrase: str) -> tuple[int, ...]:
        if self.own_table or not self.table:
            return super()._terms(phrase)
        texts = self._translations(phrase) or [
            text for term in content_terms(phrase, self.source) for text in self._translations(term)[:1]
        ]
        return tuple(dict.fromkeys(term for text in texts for term in self.reading.terms(text)))

    def _translations(self, phrase: str) -> Sequence[str]:
        lexicon = self.reading.lexicon
        lemmas = sorted(lexicon.lemmas(phrase.lower()), key=lambda lemma: lemma != phrase)
        word = next((lexicon.word(lemma, pos) for lemma in lemmas for pos in lexicon.classes(lemma)), None)
        return [translation.text for translation in word.translations[:_BRIDGED]] if word else []

    def _word_per_million(self, word: str) -> float:
        """A list counts spellings, in all kinds of text. A table counts lemmas, and knows rarer ones."""
        listed = listed_per_million(word, self.source)
        if not self.own_table:
            return listed
        return max(listed, super()._word_per_million(word))


class Parts(NamedTuple):
    language: str
    # A pair from the language, and one into it.
    forward: Pair | None
    backward: Pair | None
    # Word lists that the user imported with the language on both sides.
    dictionaries: list[Path]
    thesauri: list[Path]
    corrections: tuple[Correction, ...]
    table: Path | None
    statistics: Path | None
    encoder: Encoder | None


class MonolingualPairs:
    """Those that are open. They have a lock of their own, so that translations never wait for one."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open: dict[str, tuple[object, Pair]] = {}

    def pair(self, parts: Parts, instance: Path, own_models: Path) -> Pair:
        files = filter(None, (*parts.dictionaries, *parts.thesauri, parts.table, parts.statistics))
        stamp = parts, [path.stat().st_mtime_ns for path in files], model_stamp(instance, parts.language)
        with self._lock:
            if self._open.get(parts.language, (None,))[0] != stamp:
                opened = assembled(parts, instance)
                opened.own_models = own_models
                self._open[parts.language] = stamp, opened
            return self._open[parts.language][1]


def assembled(parts: Parts, instance: Path) -> Pair:
    language = parts.language
    own: list[Dictionary] = [DictionaryFile(path) for path in parts.dictionaries]
    shared: list[Dictionary] = [SharedTranslations(parts.forward.lexicon)] if parts.forward else []
    shared += [SharedHeadwords(parts.backward.lexicon)] if parts.backward else []
    if not (own or parts.thesauri or shared):
        raise UserError(
            "There is no thesaurus or dictionary for %(language)s, so it has no synonyms. Add one on the "
            "Languages page, or with “ordvis add %(language)s-en”.",
            language=language,
        )
    table = Table(parts.table) if parts.table else None
    reading = parts.forward or Pair(
        language,
        language,
        Lexicon([*own, *map(SynsetsAlone, parts.thesauri), *shared]),
        table,
        partial(load_tagger, instance, language),
    )
    substitutes = Substitutes([*own, *map(ThesaurusFile, parts.thesauri), *shared], parts.corrections)
    pair = Monolingual(substitutes, reading, table)
    pair.encoder = parts.encoder
    pair.statistics = Statistics(parts.statistics) if parts.statistics else None
    return pair
