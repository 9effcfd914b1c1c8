"""A language paired with itself: its thesauri take the place of dictionaries."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ordvis.corpus.statistics import Statistics
from ordvis.corpus.table import open_table
from ordvis.encoder.runtime import Encoder
from ordvis.errors import UserError
from ordvis.lexicon.corrections import Correction
from ordvis.lexicon.lookup import Lexicon
from ordvis.lexicon.model import Dictionary
from ordvis.lexicon.shared_translations import SharedHeadwords, SharedTranslations
from ordvis.lexicon.storage import DictionaryFile
from ordvis.lexicon.substitutes import Substitutes
from ordvis.lexicon.thesaurus import SynsetsAlone, ThesaurusFile
from ordvis.nlp.analyser import Analyser
from ordvis.nlp.lang import language_for
from ordvis.pair import Models, Pair, TaggerFactory, TrainedRankers
from ordvis.resources.frequencies import listed_per_million
from ordvis.resources.stanza_models import load_tagger

# The translations through which a word is looked up in another language's table.
_BRIDGED = 3


class Monolingual(Pair):
    """``tagging_pair`` is a pair from this language, whose tagger is used.

    If the language has no table, words are looked up in that pair's table through their translations.
    """

    is_monolingual = True

    def __init__(self, substitutes: Lexicon, tagging_pair: Pair, models: Models) -> None:
        self.own_table = models.table
        self.tagging_pair = tagging_pair
        language = tagging_pair.language
        super().__init__(
            language, language, substitutes, models._replace(table=models.table or tagging_pair.table)
        )

    def _analyser(self, tagger_for: TaggerFactory) -> Analyser:
        return self.tagging_pair.analyser

    def _terms(self, phrase: str) -> tuple[int, ...]:
        if self.own_table or not self.table:
            return super()._terms(phrase)
        texts = self._translations(phrase) or [
            text
            for term in self.language.lemmatiser.content_terms(phrase)
            for text in self._translations(term)[:1]
        ]
        return tuple(dict.fromkeys(term for text in texts for term in self.tagging_pair.terms(text)))

    def _translations(self, phrase: str) -> Sequence[str]:
        lexicon = self.tagging_pair.lexicon
        lemmas = sorted(lexicon.lemmas(phrase.lower()), key=lambda lemma: lemma != phrase)
        word = next((lexicon.word(lemma, pos) for lemma in lemmas for pos in lexicon.classes(lemma)), None)
        return [translation.text for translation in word.translations[:_BRIDGED]] if word else []

    def _word_per_million(self, word: str) -> float:
        """The higher of the frequencies in the frequency list and in the language's own table.

        The list counts spellings in all kinds of text. The table counts lemmas, and has rarer words.
        """
        listed = listed_per_million(word, self.source)
        if not self.own_table:
            return listed
        return max(listed, super()._word_per_million(word))


class SynonymParts(NamedTuple):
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
    rankers: TrainedRankers | None = None


def synonym_pair(parts: SynonymParts, instance: Path) -> Pair:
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
    table = open_table(parts.table) if parts.table else None
    tagging_pair = parts.forward or Pair(
        language_for(language, instance),
        language_for(language, instance),
        Lexicon([*own, *map(SynsetsAlone, parts.thesauri), *shared]),
        Models(table),
        partial(load_tagger, instance, language),
    )
    substitutes = Substitutes([*own, *map(ThesaurusFile, parts.thesauri), *shared], parts.corrections)
    statistics = Statistics(parts.statistics) if parts.statistics else None
    return Monolingual(substitutes, tagging_pair, Models(table, parts.encoder, statistics, parts.rankers))
