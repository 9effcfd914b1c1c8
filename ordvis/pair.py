"""A language pair: everything that ranking a click needs, opened and ready."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ordvis.corpus.statistics import Statistics
from ordvis.corpus.table import Table
from ordvis.encoder.lemma_index import LemmaIndex
from ordvis.encoder.runtime import Encoder
from ordvis.lexicon.lookup import Lexicon
from ordvis.nlp.analyser import Analyser
from ordvis.nlp.lang import Language
from ordvis.nlp.lang.lemmatiser import TERM
from ordvis.nlp.morphology import Morphology
from ordvis.nlp.tagger import default_tagger
from ordvis.nlp.tokens import Tagger
from ordvis.util import caches

# Gives a tagger to take the built-in one's place, or None.
TaggerFactory = Callable[[Morphology], Tagger | None]


class TrainedRankers(NamedTuple):
    """The folder of the rankers that the user trained.

    The modification time distinguishes it from an earlier folder of the same name.
    """

    folder: Path
    modified: int


class Models(NamedTuple):
    """What a pair may have besides its dictionaries."""

    # The target language's counts and word vectors.
    table: Table | None = None
    encoder: Encoder | None = None
    # What a corpus of the language says about substitutes. Only a monolingual pair has it.
    statistics: Statistics | None = None
    rankers: TrainedRankers | None = None
    # The target language's common lemmas, from which the encoder suggests translations.
    lemma_index: LemmaIndex | None = None


class Pair:
    is_monolingual = False

    def __init__(
        self,
        language: Language,
        target_language: Language,
        lexicon: Lexicon,
        models: Models,
        tagger_for: TaggerFactory = lambda _: None,
    ) -> None:
        self.language, self.target_language = language, target_language
        self.source, self.target = language.code, target_language.code
        self.lexicon = lexicon
        self.models = models
        self.table, self.encoder, self.statistics = models.table, models.encoder, models.statistics
        self.lemma_index = models.lemma_index
        self.terms = caches.PHRASE_TERMS.around(self._terms)
        self.per_million = caches.FREQUENCIES.around(self._per_million)
        self.analyser = self._analyser(tagger_for)
        self.morphology = self.analyser.morphology

    def _analyser(self, tagger_for: TaggerFactory) -> Analyser:
        morphology = Morphology(self.lexicon, self.language, self.per_million)
        return Analyser(tagger_for(morphology) or default_tagger(morphology), morphology)

    def _terms(self, phrase: str) -> tuple[int, ...]:
        """The table's numbers for the content words of a target-language phrase."""
        return self.table.ids(self.target_language.lemmatiser.content_terms(phrase)) if self.table else ()

    def _per_million(self, phrase: str) -> float:
        """A phrase counts as its rarest word, and a tenth of that for each further word."""
        words = [phrase] if phrase.isalpha() else TERM.findall(phrase)
        return min(map(self._word_per_million, words), default=0.0) * 0.1 ** (len(words) - 1)

    def _word_per_million(self, word: str) -> float:
        return self.table.per_million(self.target_language.lemmatiser.term(word)[0]) if self.table else 0.0
