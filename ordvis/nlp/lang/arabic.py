"""Arabic, in which conjunctions, prepositions, the article and pronouns are attached to the word."""

import unicodedata
from collections.abc import Iterator

import regex

from ordvis.lexicon.spelling import fold
from ordvis.nlp.lang.affixes import Stem
from ordvis.nlp.lang.stemmed import StemmedLanguage

# The vowel marks, and the tatweel, which only lengthens a word in print.
_MARKS = regex.compile("[\u064b-\u0652\u0670\u0640]")
_PERSIAN_LETTERS = str.maketrans("یکٱ", "يكا")
# Writers often leave the hamza out, and the dots of a last letter.
_FIRST_LETTERS = {"ا": "أإآ", "أ": "اإ", "إ": "اأ"}
_LAST_LETTERS = {"ى": "ي", "ي": "ى", "ه": "ة"}
_RESPELLING_COST = 2.5
_SHORTEST_STEM = 2


class Arabic(StemmedLanguage):
    def stems(self, word: str) -> Iterator[Stem]:
        plain = _MARKS.sub("", unicodedata.normalize("NFKC", fold(word))).translate(_PERSIAN_LETTERS)
        for key, classes, cost in self._affixes.stems(plain or word):
            if len(key) < _SHORTEST_STEM and cost:
                continue
            # Most pairs of letters are a word, so a stem of two is weak evidence.
            cost += 1.5 * bool(cost and len(key) == _SHORTEST_STEM and key not in self.grammar.function_words)
            yield Stem(key, classes, cost)
            respelt = [first + key[1:] for first in _FIRST_LETTERS.get(key[0], "")]
            respelt += [key[:-1] + last for last in _LAST_LETTERS.get(key[-1], "")]
            yield from (Stem(other, classes, cost + _RESPELLING_COST) for other in respelt)

    def frequency(self, lemma: str, pos: str) -> float:
        """Estimate a lemma's frequency, mainly from the forms that tell a verb from a noun."""
        listed = self._frequencies
        if pos == "VERB":
            present = lemma.removeprefix("أ").removeprefix("ا")
            forms = ["ي" + present, lemma + "ت", lemma + "وا"]
        elif pos in ("NOUN", "ADJ"):
            forms = ["ال" + lemma, *(["ال" + lemma + "ة"] if pos == "ADJ" else [])]
        else:
            return listed.get(lemma, 0.0)
        return 2 * sum(listed.get(form, 0.0) for form in forms) + min(listed.get(lemma, 0.0) / 4, 2e-5)
