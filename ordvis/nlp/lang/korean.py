"""Korean, in which particles and endings are attached to the word, and nouns are joined into compounds."""

import unicodedata
from collections.abc import Iterable, Iterator

import regex

from ordvis.lexicon.spelling import composed, fold
from ordvis.nlp.lang.affixes import Stem
from ordvis.nlp.lang.stemmed import StemmedLanguage
from ordvis.nlp.segmentation import Span, word_spans

# A consonant written alone in a rule means the final consonant of a syllable.
_JAMO = str.maketrans("ㄴㄷㄹㅁㅂㅅㅆㅎ", "\u11ab\u11ae\u11af\u11b7\u11b8\u11ba\u11bb\u11c2")
_ONE_SCRIPT = regex.compile(r"\p{Hangul}+|[\p{L}\p{N}](?:\P{Hangul}*[^\p{Hangul}\W])?")
_HANGUL = regex.compile(r"\p{Hangul}+")
_NOMINAL = ("NOUN", "PROPN", "NUM")
# Nearly every single syllable is some word, so a part of a compound has two or more.
_SHORTEST_PART = 2


class Korean(StemmedLanguage):
    _UNKNOWN_COST = 50.0

    def _expanded(self, rule: str) -> Iterable[str]:
        return [unicodedata.normalize("NFKD", rule.translate(_JAMO))]

    def runs(self, sentence: str) -> Iterator[Span]:
        """Split a number or a word in Latin letters from the counter or particle that follows it."""
        for span in word_spans(sentence):
            yield from (Span(*piece.span()) for piece in _ONE_SCRIPT.finditer(sentence, *span))

    def ends(self, run: str, start: int) -> Iterable[int]:
        can_split = _HANGUL.fullmatch(run) and composed(run) == run
        inner = range(start + _SHORTEST_PART, len(run) - _SHORTEST_PART + 1) if can_split else ()
        return [*inner, len(run)]

    def stems(self, word: str) -> list[Stem]:
        stems = self._affixes.stems(unicodedata.normalize("NFD", fold(word)))
        return [stem._replace(key=composed(stem.key)) for stem in stems]

    def stems_within(self, word: str, is_first: bool, is_last: bool) -> Iterable[Stem]:
        if not is_last:
            return [Stem(word, _NOMINAL, 4.0)]
        return [stem for stem in self.stems(word) if is_first or len(stem.key) >= _SHORTEST_PART]

    def unknown(self, word: str) -> tuple[str, str]:
        """Treat an unknown word as a name or a rare noun, and remove a particle from its end."""
        particles = self.grammar.sets["after_names"]
        bare = (
            word.removesuffix(particle) for particle in particles if word[_SHORTEST_PART:].endswith(particle)
        )
        return super().unknown(min(bare, key=len, default=word))

    def frequency(self, lemma: str, pos: str) -> float:
        """wordfreq counts a verb as its stem, and a verb in 하다 as the noun before that."""
        if pos not in ("VERB", "ADJ") or not lemma.endswith("다"):
            return super().frequency(lemma, pos)
        noun = lemma[:-2] if lemma.endswith(("하다", "되다")) else ""
        own = super().frequency(lemma[:-1], pos) + super().frequency(noun, pos)
        # Most of a single syllable's count belongs to other words.
        return min(own, 2e-4) if len(lemma) == 2 else own
