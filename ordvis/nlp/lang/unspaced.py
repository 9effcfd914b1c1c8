"""Chinese and Japanese, which put no spaces between words."""

import unicodedata
from collections.abc import Iterable, Iterator

import regex

from ordvis.nlp.lang.affixes import Stem
from ordvis.nlp.lang.stemmed import StemmedLanguage
from ordvis.nlp.segmentation import UNSPACED, Span, word_spans

# One character, with its variation selector or combining mark if it has one.
_CHARACTER = regex.compile(r".\p{M}*")
_KATAKANA = regex.compile(r"[\p{Katakana}ーｰﾞﾟ][\p{Katakana}ーｰﾞﾟ\p{M}]*")
_SMALL_KANA = "ぁぃぅぇぉっゃゅょー々"
_HIRAGANA = regex.compile(r"\p{Hiragana}+")
_UP_TO_LAST_KANJI = regex.compile(r".*[\p{Han}々]")


class _Unspaced(StemmedLanguage):
    joins_characters = has_readings = True
    _LONGEST_WORD = 8
    _UNKNOWN_COST = 25.0

    def runs(self, sentence: str) -> Iterator[Span]:
        run = None
        for span in word_spans(sentence):
            is_unspaced = UNSPACED.match(sentence, span.start)
            if run and is_unspaced and run.end == span.start:
                run = Span(run.start, span.end)
                continue
            yield from filter(None, [run, None if is_unspaced else span])
            run = span if is_unspaced else None
        yield from filter(None, [run])

    def ends(self, run: str, start: int) -> Iterable[int]:
        if not UNSPACED.match(run):
            return [len(run)]
        return [match.end() for match in _CHARACTER.finditer(run, start, start + self._LONGEST_WORD)]

    def unknown_ends(self, run: str, start: int) -> Iterable[tuple[int, float]]:
        character = _CHARACTER.match(run, start)
        return [(character.end() if character and UNSPACED.match(run) else len(run), self._UNKNOWN_COST)]


class Chinese(_Unspaced):
    # A foreign name is spelt with a few hundred characters that are chosen for their sound.
    _NAME_COST, _NAME_CHARACTER_COST = 9.0, 4.5

    def unknown_ends(self, run: str, start: int) -> Iterator[tuple[int, float]]:
        yield from super().unknown_ends(run, start)
        sounds = "".join(self.grammar.sets["name_characters"])
        for length, character in enumerate(run[start : start + self._LONGEST_WORD], 1):
            if character not in sounds:
                return
            if length > 1:
                yield start + length, self._NAME_COST + self._NAME_CHARACTER_COST * length

    def unknown(self, word: str) -> tuple[str, str]:
        return word, "PROPN" if len(word) > 1 else "NOUN"


class Japanese(_Unspaced):
    _LONGEST_WORD = 16
    # A katakana word is not split into pieces shorter than this, since they would match other words by
    # chance.
    _SHORTEST_LOAN = 3
    _UNKNOWN_LOAN_COST = 34.0
    # wordfreq counts each stem of a verb separately, so a verb's frequency is multiplied by this.
    _STEMS = 4
    # The extra cost of a rare word in hiragana. Words that are written in hiragana are seldom rare.
    _KANA_COST = 2.0

    def ends(self, run: str, start: int) -> Iterator[int]:
        loan = _KATAKANA.match(run, start)
        is_inside_loan = bool(loan and start and _KATAKANA.match(run, start - 1))
        for end in super().ends(run, start):
            if run[end : end + 1] in tuple(_SMALL_KANA) and not run.startswith("って", end):
                continue
            is_piece = loan and end <= loan.end() and (is_inside_loan or end < loan.end())
            if not (is_piece and end - start < self._SHORTEST_LOAN):
                yield end

    def unknown_ends(self, run: str, start: int) -> Iterable[tuple[int, float]]:
        if not (loan := _KATAKANA.match(run, start)):
            return super().unknown_ends(run, start)
        return [(loan.end(), self._UNKNOWN_LOAN_COST)]

    def stems(self, word: str) -> Iterable[Stem]:
        # Half-width katakana are looked up as full-width ones.
        word = unicodedata.normalize("NFKC", word)
        return super().stems(word) if _HIRAGANA.match(word[-1]) or len(word) == 1 else [Stem(word.lower())]

    def unknown(self, word: str) -> tuple[str, str]:
        return word, "PROPN" if _KATAKANA.match(word) or word[0].isupper() else "NOUN"

    def reading(self, spelling: str, lemma: str, pronunciation: str) -> str:
        """The kanji keep their reading when the kana after them are inflected.

        >>> Japanese("ja").reading("食べました", "食べる", "たべる")
        'たべました'
        """
        if not (pronunciation and (found := _UP_TO_LAST_KANJI.match(spelling))):
            return ""
        stem, ending = found[0], lemma.removeprefix(found[0])
        is_regular = spelling == lemma or stem not in self.grammar.sets["changing_stems"]
        if is_regular and lemma.startswith(stem) and pronunciation.endswith(ending):
            return pronunciation.removesuffix(ending) + spelling.removeprefix(stem)
        return ""

    def frequency(self, lemma: str, pos: str) -> float:
        own = super().frequency(lemma, pos)
        if pos == "VERB" and lemma not in self.grammar.function_words:
            return own * self._STEMS
        return own

    def cost(self, lemma: str, pos: str) -> float:
        is_rare_kana = _HIRAGANA.fullmatch(lemma) and not self.frequency(lemma, pos)
        return super().cost(lemma, pos) + self._KANA_COST * bool(is_rare_kana)
