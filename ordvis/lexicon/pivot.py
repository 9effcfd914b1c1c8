"""A lexicon from one language into another, made at look-up from their dictionaries with English."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ordvis.lexicon.corrections import Correction, corrected
from ordvis.lexicon.from_english import FromEnglish
from ordvis.lexicon.induction import induced_from
from ordvis.lexicon.lookup import Lexicon
from ordvis.lexicon.model import ROLE, Entry, Sense
from ordvis.lexicon.words import Word, merge

THROUGH_ENGLISH = "Through English"
_MOST_SENSES, _MOST_OF_A_SENSE = 12, 5


class PivotLexicon(Lexicon):
    """A lexicon with the lemmas and forms of ``english``, and translations carried over from English.

    Translations from the pair's ``direct`` dictionaries come first in each word.
    """

    def __init__(
        self, english: Lexicon, onward: FromEnglish, direct: Lexicon, corrections: Sequence[Correction]
    ) -> None:
        super().__init__([*english.files, *direct.files])
        self.onward, self.direct = onward, direct
        self._english, self._own_corrections = english, corrections
        self.through = induced_from(THROUGH_ENGLISH, [*english.sources, *onward.sources])
        self.sources = [*direct.sources, self.through]

    def _headword(self, lemma: str, pos: str) -> str:
        """This is called for every word of a page, so it avoids the work of carrying translations over."""
        return (self._english if self._english.word(lemma, pos) else self.direct).headword(lemma, pos)

    def _word(self, lemma: str, pos: str) -> Word | None:
        english, direct = self._english.word(lemma, pos), self.direct.word(lemma, pos)
        if not (known := english or direct):
            return None
        entries = [
            (source, entry)
            for source, entry in self.direct.entries(lemma)
            if direct and entry.pos in (direct.pos, "")
        ]
        if english:
            carried = Entry(lemma, known.pos, tuple(self._carried(english)))
            carried = corrected(carried, self._corrections_of(lemma))
            entries += [(self.through, carried)] if carried.senses else []
        if not entries:
            return None
        merged = merge(lemma, known.pos, entries)
        return replace(known, senses=merged.senses, translations=merged.translations)

    def _carried(self, english: Word) -> Iterator[Sense]:
        """A word that translates several of a sense's English words comes before one that has only one."""
        for sense in english.senses[:_MOST_SENSES]:
            weights: dict[str, float] = defaultdict(float)
            for at, text in enumerate(() if ROLE in sense.labels else sense.translations):
                for word, weight in self.onward.weights(text, english.pos).items():
                    weights[word] += weight / (1 + at)
            if best := sorted(weights, key=lambda word: -weights[word])[:_MOST_OF_A_SENSE]:
                yield replace(sense, translations=tuple(best), patterns=())

    def _corrections_of(self, lemma: str) -> list[Correction]:
        return [correction for correction in self._own_corrections if correction.lemma == lemma]

    def as_corrected(self, text: str, lemma: str, pos: str) -> str:
        """A carried translation after this word's corrections, or "" if a correction hides it."""
        senses = corrected(Entry(lemma, pos, (Sense((text,)),)), self._corrections_of(lemma)).senses
        return senses[0].translations[0] if senses else ""
