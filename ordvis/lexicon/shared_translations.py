"""A thesaurus that needs only dictionaries: words that share a translation are taken for synonyms."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ordvis.lexicon.lookup import Lexicon
from ordvis.lexicon.model import CONTENT_CLASSES, Entry, Link, Sense, Source
from ordvis.lexicon.spelling import fold
from ordvis.lexicon.words import Word
from ordvis.util import caches

# Only the first few translations and words are used. Later ones are rare, and each costs a look-up in both
# directions.
_MOST_TRANSLATIONS, _MOST_LISTERS = 8, 16
_LONGEST_PHRASE = 3


def _chances(word: Word) -> dict[str, float]:
    """How likely each translation is. The dictionaries' order is all that there is to go by."""
    weights = {t.text.lower(): 1 / (1 + at) for at, t in enumerate(word.translations)}
    total = sum(weights.values())
    return {text: weight / total for text, weight in weights.items()}


class _Shared:
    _NAME = "Shared translations"

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        # An induced dictionary helps to understand a word, but some of its lemmas are a neighbouring
        # language's, and those must not be taught as synonyms.
        parents = [source for source in lexicon.sources if not source.induced] or lexicon.sources
        self._trusted = frozenset(parents)
        self.sources: Sequence[Source] = [
            Source(
                self._NAME,
                "; ".join(dict.fromkeys(parent.credit or parent.name for parent in parents)),
                "; ".join(dict.fromkeys(parent.licence for parent in parents if parent.licence)),
                model_written=any(parent.model_written for parent in parents),
                induced=True,
            )
        ]
        self._listing = caches.SHARED_TRANSLATIONS.around(self._words_listing)

    def _words_listing(self, translation: str, pos: str) -> list[tuple[Word, float]]:
        """The words of a class that have this translation, each with its chance of meaning it."""
        rows = (row for file in self._lexicon.files for row in file.listers(translation))
        lemmas = list(dict.fromkeys(lemma for lemma, tag in rows if tag in (pos, "")))
        words = filter(None, (self._lexicon.word(lemma, pos) for lemma in lemmas[: 2 * _MOST_LISTERS]))
        found = [
            (word, _chances(word).get(translation, 0.0))
            for word in words
            if not self._trusted.isdisjoint(word.translations[0].sources)
        ]
        return sorted((pair for pair in found if pair[1]), key=lambda pair: -pair[1])[:_MOST_LISTERS]

    def may_hold(self, key: str) -> bool:
        return True

    def links(self, key: str) -> list[Link]:
        return []

    def listers(self, translation: str) -> list[tuple[str, str]]:
        return []

    def keys_from(self, prefix: str) -> list[str]:
        return []

    def headwords(self) -> list[str]:
        return []


def _sense(lemma: str, prior: float, chances: Mapping[str, float]) -> Sense:
    kept = sorted((t for t in chances if len(t.split()) <= _LONGEST_PHRASE), key=lambda t: -chances[t])
    return Sense((lemma, *kept), weights=(prior, *(chances[text] for text in kept)))


class SharedTranslations(_Shared):
    """For the language that the dictionaries translate from."""

    def entries(self, key: str) -> Iterator[tuple[Source, Entry]]:
        for lemma in self._lexicon.lemmas(key):
            for pos in self._lexicon.classes(lemma):
                if pos in (*CONTENT_CLASSES, "") and (word := self._lexicon.word(lemma, pos)):
                    yield self.sources[0], Entry(lemma, pos, tuple(self._senses(word)))

    def _senses(self, word: Word) -> Iterator[Sense]:
        chances, by_sense = _chances(word), defaultdict(list)
        for translation in word.translations[:_MOST_TRANSLATIONS]:
            by_sense[translation.senses[0]].append(translation.text.lower())
        for texts in by_sense.values():
            prior, others = sum(chances[text] for text in texts), defaultdict[str, float](float)
            for text in texts:
                for other, chance in self._listing(text, word.pos):
                    if self._is_another_word(other, word):
                        others[other.lemma] += (chance * chances[text] / prior) ** 0.5 / len(texts)
            yield _sense(word.lemma, prior, others)

    def _is_another_word(self, other: Word, word: Word) -> bool:
        """False if ``other`` is an accepted spelling of the word, one of its forms, or an affix."""
        matches = self._lexicon.matches(fold(other.lemma))
        is_form = any(match.lemma == word.lemma and match.how != "pooled" for match in matches)
        return other.headword != word.headword and not is_form and other.lemma == other.lemma.strip("-")


class SharedHeadwords(_Shared):
    """For the language that the dictionaries translate into: the other translations of the same sense."""

    _NAME = "Shared senses"

    def entries(self, key: str) -> Iterator[tuple[Source, Entry]]:
        for pos in CONTENT_CLASSES:
            listing = self._listing(key, pos)
            total = sum(chance for _, chance in listing)
            found: dict[str, list[Sense]] = defaultdict(list)
            for word, chance in listing:
                own = next(t for t in word.translations if t.text.lower() == key)
                texts = word.senses[own.senses[0]].translations
                others = {t: 1 / (1 + at) ** 0.5 for at, t in enumerate(texts) if fold(t) != key}
                found[own.text].append(_sense(own.text, chance / total, others))
            yield from ((self.sources[0], Entry(lemma, pos, tuple(found[lemma]))) for lemma in found)
