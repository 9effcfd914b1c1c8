"""The words of a language that an English word can be translated with, and how likely each one is."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

import regex

from ordvis.lexicon.lookup import Lexicon
from ordvis.lexicon.model import CLOSED_CLASSES, ROLE, Source
from ordvis.lexicon.spelling import fold
from ordvis.lexicon.words import ListedTranslation, Word
from ordvis.util import caches

# One to three words of letters. This leaves out affixes, abbreviations, numbers and definitions.
_PLAIN = regex.compile(r"(?:\p{L}\p{M}*)+(?:[-'’ʼ \u200c](?:\p{L}\p{M}*)+){0,2}")
_SPELLINGS = {r"(?<=\w{3})is(?=e$|ation$)": "iz", r"(?<=\w{3})our(?=$|hood$|ite$)": "or", "tre$": "ter"}
_MOST_LOOKED_UP, _MOST_KEPT = 12, 6
# The exponents were chosen on Nynorsk and Ukrainian lines of NTREX.
_BY_FREQUENCY, _BY_SENSE, _BY_POSITION, _BY_RIVALS = 0.4, 1.0, 0.75, 0.5
_UNLISTED_PER_MILLION = 0.3
_RARE, _OTHER_CLASS, _INDUCED = 0.2, 0.1, 0.2


class FromEnglish:
    """Reads a dictionary into English backwards, and one from English forwards. Either may be missing."""

    def __init__(
        self, backward: Lexicon | None, forward: Lexicon | None, per_million: Callable[[str], float]
    ) -> None:
        self._backward, self._forward = backward, forward
        self._per_million = per_million
        self.weights = caches.FROM_ENGLISH.around(self._weights)

    @property
    def sources(self) -> list[Source]:
        return [
            source for lexicon in (self._backward, self._forward) if lexicon for source in lexicon.sources
        ]

    def _weights(self, english: str, pos: str) -> Mapping[str, float]:
        """The word's translations with their weights, the likeliest first.

        The weights add up to more if the dictionaries translate the word well.
        """
        fits: dict[str, float] = defaultdict(float)
        for text, fit in (*self._read_backwards(english, pos), *self._read_forwards(english, pos)):
            fits[text] += fit
        if not fits and (american := _in_american_spelling(english)) != english:
            return self.weights(american, pos)
        weights = {text: fit * self._commonness(text) for text, fit in fits.items()}
        scale = sum(weights.values()) ** _BY_RIVALS
        return {
            text: weights[text] / scale for text in sorted(weights, key=lambda t: -weights[t])[:_MOST_KEPT]
        }

    def _commonness(self, text: str) -> float:
        words = text.split()
        per_million = min(map(self._per_million, words)) * 0.01 ** (len(words) - 1)
        return float((per_million + _UNLISTED_PER_MILLION) ** _BY_FREQUENCY)

    def _read_backwards(self, english: str, pos: str) -> Iterator[tuple[str, float]]:
        if not (lexicon := self._backward):
            return
        rows = dict.fromkeys(row for file in lexicon.files for row in file.listers(english))
        promise = {
            (lemma, tag): _class_fit(pos, tag) * self._commonness(lemma)
            for lemma, tag in rows
            if _PLAIN.fullmatch(lemma) and _class_fit(pos, tag)
        }
        fits: dict[str, float] = {}
        for lemma, tag in sorted(promise, key=lambda row: -promise[row])[:_MOST_LOOKED_UP]:
            word = lexicon.word(lemma, tag)
            for listed in word.translations if word else ():
                if word and fold(listed.text) == fold(english):
                    fits[lemma] = max(fits.get(lemma, 0.0), _class_fit(pos, tag) * _prominence(word, listed))
        yield from ((lemma, fit) for lemma, fit in fits.items() if fit)

    def _read_forwards(self, english: str, pos: str) -> Iterator[tuple[str, float]]:
        if self._forward and (word := self._forward.word(english, pos)):
            plain = (listed for listed in word.translations if _PLAIN.fullmatch(listed.text))
            yield from ((listed.text, fit) for listed in plain if (fit := _prominence(word, listed)))


def _in_american_spelling(english: str) -> str:
    """
    >>> [_in_american_spelling(word) for word in ("organisation", "neighbour", "theatre", "flour")]
    ['organization', 'neighbor', 'theater', 'flour']
    """
    for british, american in _SPELLINGS.items():
        english = regex.sub(british, american, english)
    return english


def _class_fit(wanted: str, found: str) -> float:
    """A name is translated only by a name, and a verb only by a verb."""
    classes = {"VERB" if tag == "AUX" else tag for tag in (wanted, found)}
    if len(classes) == 1:
        return 1.0
    if classes & {"", "X"} or classes <= {*CLOSED_CLASSES, "ADV", "NUM"}:
        return 0.5
    return 0.0 if classes & {"PROPN", "VERB", "SYM"} else _OTHER_CLASS


def _prominence(word: Word, listed: ListedTranslation) -> float:
    """1 for the first translation of a word's first sense, and less for later and rarer ones."""
    senses = [word.senses[number] for number in listed.senses]
    if all(ROLE in sense.labels for sense in senses):
        return 0.0
    best = max(
        (1 + (place.sense if place.source.ordered else (place.senses - 1) / 2)) ** -_BY_SENSE
        * (1 + place.position) ** -_BY_POSITION
        * (_INDUCED if place.source.induced else 1.0)
        for place in listed.places
    )
    return float(best * (_RARE if all(sense.is_rare for sense in senses) else 1.0))
