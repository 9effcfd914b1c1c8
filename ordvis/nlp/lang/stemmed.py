"""Languages whose words are found by rule and by frequency, since no list could hold all their forms."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property

from ordvis.lexicon.spelling import fold
from ordvis.nlp.lang.affixes import Affixes, Stem
from ordvis.nlp.lang.language import Language
from ordvis.nlp.segmentation import Span, word_spans

# The frequency assumed for a dictionary word that is not in wordfreq's short list, which ends at one in a
# million.
RARE = 1e-7


class StemmedLanguage(Language):
    """A language that is tagged by ordvis/nlp/frequency_tagger.py, which calls these methods."""

    # What it costs to leave a stretch of text as one unknown word.
    _UNKNOWN_COST = 40.0

    @cached_property
    def _affixes(self) -> Affixes:
        return Affixes(self.grammar.suffixes, self.grammar.prefixes, self._expanded)

    @cached_property
    def _frequencies(self) -> dict[str, float]:
        # Imported here because it is slow to load, and most languages never need it.
        import wordfreq

        return wordfreq.get_frequency_dict(self.code.partition("-")[0], "small")

    def _expanded(self, rule: str) -> Iterable[str]:
        """The rules that a rule of the grammar file stands for."""
        return [rule]

    def runs(self, sentence: str) -> Iterator[Span]:
        """The stretches of text that hold one word or more, and no space or punctuation."""
        return word_spans(sentence)

    def ends(self, run: str, start: int) -> Iterable[int]:
        """Where a word that starts here may end, in order."""
        return [len(run)]

    def unknown_ends(self, run: str, start: int) -> Iterable[tuple[int, float]]:
        """Where a word that no dictionary has may end, and what that reading costs."""
        return [(len(run), self._UNKNOWN_COST)] if start == 0 else []

    def stems(self, word: str) -> Iterable[Stem]:
        return self._affixes.stems(fold(word))

    def stems_within(self, word: str, is_first: bool, is_last: bool) -> Iterable[Stem]:
        """The stems of a word that is only part of a run, such as a part of a compound."""
        return self.stems(word)

    def unknown(self, word: str) -> tuple[str, str]:
        """The lemma and word class of a word that no dictionary has."""
        return word, "PROPN" if word[0].isupper() else "NOUN"

    def frequency(self, lemma: str, pos: str) -> float:
        """The share of running words that are forms of this lemma, roughly."""
        return self._frequencies.get(lemma.lower(), 0.0)

    def cost(self, lemma: str, pos: str) -> float:
        return -math.log(self.frequency(lemma, pos) + RARE)
