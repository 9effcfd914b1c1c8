"""Turkish and Azerbaijani: the capital of ı is I, and that of i is İ. Turkish has long chains of suffixes."""

from collections.abc import Iterable, Iterator
from itertools import product

from ordvis.nlp.lang.affixes import Stem
from ordvis.nlp.lang.language import Language
from ordvis.nlp.lang.stemmed import StemmedLanguage

_LOWER = str.maketrans("Iİ", "ıi")
# In the rules, each of these capitals stands for any of the letters that sound harmony can give it.
_HARMONY = {"A": "ae", "I": "ıiuü", "D": "dt", "C": "cç", "K": "kğ"}
_SHORTEST_STEM = 2


class Azerbaijani(Language):
    def spellings(self, word: str) -> Iterator[str]:
        if (lower := word.translate(_LOWER)) != word:
            yield lower.lower()
        yield from super().spellings(word)


class Turkish(Azerbaijani, StemmedLanguage):
    def _expanded(self, rule: str) -> Iterable[str]:
        return map("".join, product(*(_HARMONY.get(letter, letter) for letter in rule)))

    def stems(self, word: str) -> Iterator[Stem]:
        """The stems of a word.

        A name's suffixes follow an apostrophe, as in İstanbul'daki, and are dropped.
        """
        for spelling in self.spellings(word.partition("'")[0]):
            for stem in super().stems(spelling):
                if len(stem.key) > _SHORTEST_STEM or not stem.cost or stem.key in self.grammar.function_words:
                    yield stem
                elif len(stem.key) == _SHORTEST_STEM:
                    yield stem._replace(cost=stem.cost + 1)

    def unknown(self, word: str) -> tuple[str, str]:
        name = word.partition("'")[0]
        if not any(map(str.isalpha, name)):
            return name, "NUM"
        return super().unknown(name if name[0].isupper() else self.lemmatiser.guess(name))

    def frequency(self, lemma: str, pos: str) -> float:
        """A verb counts ten times its infinitive, which makes up about a tenth of its uses."""
        return super().frequency(lemma.translate(_LOWER), pos) * (10 if pos == "VERB" else 1)
