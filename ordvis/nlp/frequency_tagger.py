"""The tagger for languages with no spaces or with many affixes: the likeliest path through the dictionary.

A word costs the negative logarithm of its frequency, and each affix that comes off it a little more.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ordvis.lexicon.model import CLOSED_CLASSES
from ordvis.lexicon.spelling import fold
from ordvis.nlp.lang.affixes import Stem
from ordvis.nlp.lang.stemmed import StemmedLanguage
from ordvis.nlp.morphology import Morphology
from ordvis.nlp.segmentation import Span
from ordvis.nlp.tokens import AnalysedToken, Analysis
from ordvis.util import caches

# The cost of each kind of link from a stem to its lemma. Any other listed form costs ``_FORM_COST``.
_LINK_COSTS = {"lemma": 0.0, "pooled": 1.5}
_FORM_COST = 1.0
# The cost of a phonetic spelling of a word that is mostly written with Chinese characters.
_OTHER_SCRIPT_COST = 5.0
_LOWER_CASE_NAME_COST = 4.0
# Frequency counts less when choosing among one word's analyses, since it is the frequency of a spelling and
# not of a word.
_FREQUENCY_SHARE = 0.5
_MOST_READINGS = 8
_PLAUSIBLE = 0.02


class _Reading(NamedTuple):
    lemma: str
    pos: str
    affix_cost: float
    word_cost: float

    @property
    def cost(self) -> float:
        return self.affix_cost + self.word_cost


class FrequencyTagger:
    def __init__(self, morphology: Morphology, language: StemmedLanguage) -> None:
        self._morphology = morphology
        self._lexicon = morphology.lexicon
        self._language = language
        self._readings = caches.STEM_READINGS.around(self._readings_of)
        self._analyses = caches.STEM_ANALYSES.around(self._analyses_of)

    def tag(self, sentence: str) -> list[AnalysedToken]:
        tokens: list[AnalysedToken] = []
        for run in self._language.runs(sentence):
            text = sentence[slice(*run)]
            for span in self._likeliest_path(text):
                word = self._morphology.spelling(text[slice(*span)])
                analyses = self._analyses(word, span.start == 0, span.end == len(text), not tokens)
                tokens.append(AnalysedToken(span.shifted(run.start), analyses))
        return tokens

    def _likeliest_path(self, run: str) -> list[Span]:
        # By offset: the lowest cost of the text up to there, and where its last word starts.
        best = {0: (0.0, 0)}
        for start in range(len(run)):
            for end, cost in self._words_from(run, start) if start in best else ():
                best[end] = min(best.get(end, (math.inf, 0)), (best[start][0] + cost, start))
        path, end = [], len(run)
        while end:
            path.append(Span(best[end][1], end))
            end = best[end][1]
        return path[::-1]

    def _words_from(self, run: str, start: int) -> Iterator[tuple[int, float]]:
        yield from self._language.unknown_ends(run, start)
        for end in self._language.ends(run, start):
            if readings := self._readings(
                self._morphology.spelling(run[start:end]), start == 0, end == len(run)
            ):
                yield end, readings[0].cost

    def _is_key(self, key: str) -> bool:
        """One query for the first two characters rules out most stretches of an unspaced text."""
        if len(key) <= 2 or not self._language.joins_characters:
            return True
        keys = self._lexicon.keys_from(key[:2])
        return keys[bisect_left(keys, key) :][:1] == (key,)

    def _readings_of(self, word: str, is_first: bool, is_last: bool) -> tuple[_Reading, ...]:
        """The cheapest first."""
        stems = self._language.stems_within(word, is_first, is_last) if word else ()
        cheapest: dict[tuple[str, str], _Reading] = {}
        for reading in sorted(self._listed(word, stems), key=lambda reading: reading.cost):
            cheapest.setdefault(reading[:2], reading)
        return tuple(cheapest.values())[:_MOST_READINGS]

    def _listed(self, word: str, stems: Iterable[Stem]) -> Iterator[_Reading]:
        for key, classes, cost in stems:
            for lemma, pos, how in self._lexicon.matches(key) if self._is_key(key) else ():
                if pos == "SYM" or (classes and pos and pos not in classes):
                    continue
                link_cost = _LINK_COSTS.get(how, _FORM_COST)
                if how != "lemma" and _has_han(lemma) and not _has_han(key):
                    if len(key) == 1:
                        continue
                    link_cost += _OTHER_SCRIPT_COST
                if lemma[0].isupper() and not word[0].isupper():
                    link_cost += _LOWER_CASE_NAME_COST
                spellings = (lemma, *self._lexicon.main_spellings(lemma))
                word_cost = min(self._language.cost(spelling, pos) for spelling in spellings)
                yield _Reading(lemma, pos or (classes or ("",))[0], cost + link_cost, word_cost)

    def _analyses_of(
        self, word: str, is_first: bool, is_last: bool, starts_sentence: bool
    ) -> tuple[Analysis, ...]:
        if not any(map(str.isalpha, word)):
            return (Analysis(word, "NUM"),)
        costs = {
            Analysis(reading.lemma, reading.pos or "NOUN", pos_is_doubtful=not reading.pos): cost
            for reading in self._readings(word, is_first, is_last)
            if (cost := self._cost_among_readings(word, reading)) is not None
        }
        unknown = Analysis(*self._language.unknown(word))
        if not costs:
            return (Analysis(unknown.lemma, unknown.pos, pos_is_doubtful=unknown.pos == "NOUN"),)
        lowest = min(costs.values())
        if word[0].isupper() and not starts_sentence:
            # ordvis/nlp/names.py decides whether it is an ordinary word after all.
            names = [analysis for analysis in costs if analysis.pos == "PROPN"]
            costs[names[0] if names else unknown] = lowest = lowest - 0.5
        odds = {analysis: math.exp(lowest - cost) for analysis, cost in costs.items()}
        kept = sorted(
            (found for found in odds.items() if found[1] >= _PLAUSIBLE), key=lambda found: -found[1]
        )
        total = sum(share for _, share in kept)
        return tuple(replace(analysis, weight=share / total) for analysis, share in kept)

    def _cost_among_readings(self, word: str, reading: _Reading) -> float | None:
        """None if nothing is left of the entry once its junk is gone."""
        lemma, pos = reading.lemma, reading.pos
        if not (entry := self._lexicon.word(lemma, pos or "NOUN")):
            return None
        classes = self._lexicon.classes(lemma)
        cost = reading.affix_cost + _FREQUENCY_SHARE * reading.word_cost
        cost += 0.5 * classes.index(entry.pos) if entry.pos in classes else 0.0
        # A word is probably common if its translation is.
        cost -= 0.4 * self._morphology.commonness(lemma, entry.pos)
        cost += 2.5 * all(sense.is_rare for sense in entry.senses)
        if any(source.model_written for source in entry.translations[0].sources):
            cost -= 3.0 if pos in CLOSED_CLASSES and not reading.affix_cost else 2.0
        return cost - 0.7 * (fold(self._language.lemmatiser.guess(word)) == fold(lemma) != fold(word))


def _has_han(text: str) -> bool:
    return any("\u3400" <= character <= "\u9fff" for character in text)
