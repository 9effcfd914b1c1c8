"""All the dictionaries of a language pair, looked up as one."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ordvis.lexicon.additions import ACCEPTED, Additions
from ordvis.lexicon.corrections import Correction, corrected
from ordvis.lexicon.model import CLOSED_CLASSES, VIA, Dictionary, Entry, Link, Source
from ordvis.lexicon.spelling import fold
from ordvis.lexicon.words import Word, merge
from ordvis.util import caches

# Where dictionaries and UD draw the line between two classes differently.
_RELATED_CLASSES = {
    "AUX": ("VERB",),
    "SCONJ": ("CCONJ", "ADV", "ADP", "PRON"),
    "CCONJ": ("SCONJ",),
    "DET": ("PRON", "ADJ", "NUM"),
    "PRON": ("DET",),
    "PART": ("ADV", "SCONJ", "CCONJ", "ADP"),
    "ADV": ("ADJ",),
}


class LemmaMatch(NamedTuple):
    """A lemma that a spelling may belong to. ``how`` is "lemma", "main0", "main1"… or a link's."""

    lemma: str
    pos: str
    how: str


class Lexicon:
    _RECORDS, _ENTRIES, _WORDS = caches.RECORDS, caches.ENTRIES, caches.WORDS
    _merge = staticmethod(merge)

    def __init__(self, files: Sequence[Dictionary], corrections: Sequence[Correction] = ()) -> None:
        self.files = files
        self._corrections = corrections
        self._dictionaries = [
            *files,
            *([Additions(corrections)] if any(c.is_addition for c in corrections) else []),
        ]
        self.sources = self._by_trust = sorted(
            dict.fromkeys(source for file in self._dictionaries for source in file.sources),
            key=lambda source: (source.induced, not source.ordered),
        )
        self._filed = self._RECORDS.around(self._read)
        self._entries = self._ENTRIES.around(self._entries_of)
        self.classes = caches.CLASSES.around(self._classes)
        self._cached_matches = caches.MATCHES.around(self._matches)
        self.word = self._WORDS.around(self._word)
        self.headword = caches.HEADWORDS.around(self._headword)
        self.listers = caches.LISTERS.around(self._listers)
        self.keys_from = caches.PHRASE_KEYS.around(self._keys_from)

    @cached_property
    def starter(self) -> "Lexicon | None":
        """The starter dictionary by itself, if the pair has one."""
        files = [file for file in self.files if any(source.is_starter for source in file.sources)]
        if not files:
            return None
        return self if len(files) == len(self.files) else Lexicon(files, self._corrections)

    def _trust(self, found: tuple[Source, Entry]) -> int:
        return self._by_trust.index(found[0])

    def _read(self, key: str) -> tuple[list[tuple[Source, Entry]], list[Link]]:
        entries: list[tuple[Source, Entry]] = []
        links: list[Link] = []
        for file in self._dictionaries:
            if file.may_hold(key):
                entries += file.entries(key)
                links += file.links(key)
        if len(self.sources) > 1:
            entries.sort(key=self._trust)
        return entries, links

    def _entries_of(self, lemma: str) -> list[tuple[Source, Entry]]:
        """The lemma's own entries, and those of the lemmas that it is a variant of."""
        entries, links = self._filed(fold(lemma))
        found = [(source, entry) for source, entry in entries if entry.lemma == lemma]
        for link in links:
            if link.how == "variant" and link.word == lemma:
                found += [
                    (source, entry)
                    for source, entry in self._filed(fold(link.lemma))[0]
                    if entry.lemma == link.lemma and link.pos in ("", entry.pos)
                ]
        if self._corrections:
            found = [
                (source, entry if source == ACCEPTED else self._corrected(lemma, entry))
                for source, entry in found
            ]
            found = [pair for pair in found if pair[1].senses]
        return sorted(dict.fromkeys(found), key=self._trust) if len(found) > 1 else found

    def entries(self, lemma: str) -> list[tuple[Source, Entry]]:
        return self._entries(lemma)

    def _headword(self, lemma: str, pos: str) -> str:
        word = self.word(lemma, pos)
        return word.headword if word else lemma

    def _corrected(self, lemma: str, entry: Entry) -> Entry:
        return corrected(entry, (c for c in self._corrections if c.lemma in (lemma, entry.lemma)))

    def _classes(self, lemma: str) -> list[str]:
        """The lemma's parts of speech in dictionary order; [""] if no dictionary gives one."""
        classes = list(dict.fromkeys(entry.pos for _, entry in self._entries(lemma)))
        return [pos for pos in classes if pos] or classes

    def lemmas(self, key: str) -> list[str]:
        """The lemmas filed under a key, such as Essen and essen."""
        entries, links = self._filed(key)
        variants = (link.word for link in links if link.how == "variant")
        return list(dict.fromkeys([*(entry.lemma for _, entry in entries), *variants]))

    def main_spellings(self, lemma: str) -> list[str]:
        """The lemmas that this one is a variant of."""
        return [link.lemma for link in self._filed(fold(lemma))[1] if link.how == "variant"]

    def matches(self, key: str) -> tuple[LemmaMatch, ...]:
        """The lemmas that a key may belong to.

        Most keys that the tagger tries are in no dictionary, and those are kept out of the cache.
        """
        for file in self._dictionaries:
            if file.may_hold(key):
                return self._cached_matches(key)
        return ()

    def _matches(self, key: str) -> tuple[LemmaMatch, ...]:
        matches = [
            LemmaMatch(lemma, pos, "lemma") for lemma in self.lemmas(key) for pos in self.classes(lemma)
        ]
        for link in self._filed(key)[1]:
            if link.how != "variant" and not link.how.startswith(VIA):
                classes = self.classes(link.lemma)
                matches += [
                    LemmaMatch(link.lemma, pos, link.how)
                    for pos in classes
                    if not pos or link.pos in ("", pos)
                ]
        return tuple(dict.fromkeys(matches))

    def _word(self, lemma: str, pos: str) -> Word | None:
        entries = self._entries(lemma)
        classes = {entry.pos for _, entry in entries}
        wanted = [pos, *_RELATED_CLASSES.get(pos, ())]
        filed = next((tag for tag in wanted if tag in classes), "")
        if pos in CLOSED_CLASSES:
            # A starter has every use of a function word, though not always under the tagger's class.
            own = [entry.pos for source, entry in entries if source.model_written]
            filed = next((tag for tag in (*wanted, *CLOSED_CLASSES) if tag in own), filed)
        entries = [(source, entry) for source, entry in entries if entry.pos in (filed, "")]
        return self._merge(lemma, filed or pos, entries) if entries else None

    def counterparts(self, lemma: str) -> list[tuple[str, str]]:
        """(Language, lemma) in the languages that dictionaries were chained through."""
        links = (link for link in self._filed(fold(lemma))[1] if link.word == lemma)
        return list(dict.fromkeys((k.how.removeprefix(VIA), k.lemma) for k in links if k.how.startswith(VIA)))

    def _listers(self, translation: str) -> tuple[int, Counter[str]]:
        """The dictionary in reverse: how many lemmas have this translation, and in which classes."""
        found = {row for file in self._dictionaries for row in file.listers(translation)}
        return len({lemma for lemma, _ in found}), Counter(pos for _, pos in found)

    def _keys_from(self, prefix: str) -> tuple[str, ...]:
        """The keys that are longer than ``prefix`` and begin with it, sorted."""
        return tuple(sorted({key for file in self._dictionaries for key in file.keys_from(prefix)}))

    @cached_property
    def _headwords(self) -> dict[int, bytes]:
        """All headwords by length, joined by line ends. Separate strings would take six times the memory."""
        keys = sorted({key for file in self._dictionaries for key in file.headwords()}, key=len)
        return {length: "\n".join(alike).encode() for length, alike in groupby(keys, len)}

    def near(self, spelling: str, most: int = 5) -> list[Word]:
        """The words whose lemmas are spelt most nearly like this."""
        key = fold(spelling)
        cutoff = min(3, 1 + len(key) // 4)
        lengths = self._headwords.keys() & range(len(key) - cutoff, len(key) + cutoff + 1)
        keys = (
            b"\n".join([self._headwords[length] for length in lengths]).decode().split("\n")
            if lengths
            else []
        )
        found = process.extract(key, keys, scorer=OSA.distance, score_cutoff=cutoff, limit=None)
        nearest = sorted((distance, match) for match, distance, _ in found)[:most]
        lemmas = (lemma for _, match in nearest for lemma in self.lemmas(match)[:1])
        return [
            word for lemma in lemmas for pos in self.classes(lemma)[:1] if (word := self.word(lemma, pos))
        ]
