"""A language pair: its dictionaries, its tagger, and the table of its target language."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from webapp.corpus.statistics import Statistics
from webapp.corpus.table import Table
from webapp.encoder.runtime import Encoder
from webapp.lexicon.lookup import Lexicon
from webapp.text.analysis import Analyser
from webapp.text.builtin import BuiltinTagger
from webapp.text.lemmas import TERM, content_terms, term_of
from webapp.text.options import Options
from webapp.text.tokens import Tagger


class Pair:
    """``tagger_for`` may supply a tagger to take the built-in one's place."""

    is_monolingual = False

    def __init__(
        self,
        source: str,
        target: str,
        lexicon: Lexicon,
        table: Table | None,
        tagger_for: Callable[[Options], Tagger | None] = lambda _: None,
    ) -> None:
        self.source = source
        self.target = target
        self.lexicon = lexicon
        self.table = table
        self.encoder: Encoder | None = None
        # What a corpus of the language says about substitutes. Only a monolingual pair has it.
        self.statistics: Statistics | None = None
        # Where the instance keeps the rankers that it has trained.
        self.own_models: Path | None = None
        self.terms = lru_cache(15_000)(self._terms)
        self.per_million = lru_cache(15_000)(self._per_million)
        self.options = Options(lexicon, source, self.per_million)
        self.analyser = Analyser(tagger_for(self.options) or BuiltinTagger(self.options), self.options)

    def _terms(self, phrase: str) -> tuple[int, ...]:
        """The table's numbers for the content words of a target-language phrase."""
        return self.table.ids(content_terms(phrase, self.target)) if self.table else ()

    def _per_million(self, phrase: str) -> float:
        """A phrase counts as its rarest word, and a tenth of that for each further word."""
        words = [phrase] if phrase.isalpha() else TERM.findall(phrase)
        return min(map(self._word_per_million, words), default=0.0) * 0.1 ** (len(words) - 1)

    def _word_per_million(self, word: str) -> float:
        return self.table.per_million(term_of(word, self.target)[0]) if self.table else 0.0
