"""Where the parts of a compound or phrase stand in the text, so that each can be looked up and rated."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from rapidfuzz.distance import Prefix

from ordvis.nlp.segmentation import Span
from ordvis.nlp.tokens import Analysis
from ordvis.pair import Pair
from ordvis.ranking.context import Context
from ordvis.ranking.result import Result


def part_spans(pair: Pair, text: str, result: Result) -> list[Span]:
    """One span for each of the ranking's parts."""
    if not result.parts:
        return []
    whole = result.clicked.spans[0]
    words = [token for token in Context(pair, text, whole).tokens if token.span.overlaps(whole)]
    if len(words) < 2:
        return split_word(text, whole, _lemmas(result.analysis))
    # A phrase's parts are its words, and the parts of those that are compounds.
    return [span for word in words for span in split_word(text, word.span, _lemmas(word.analyses[0]))]


def joined_parts(result: Result) -> str:
    """Each part's first translation, as "house + door + key". A phrase made of them would often be wrong."""
    return " + ".join(part.translations[0].text if part.translations else part.lemma for part in result.parts)


def _lemmas(analysis: Analysis) -> list[str]:
    return [part.lemma for part in analysis.parts or [analysis]]


def split_word(text: str, word: Span, lemmas: Sequence[str]) -> list[Span]:
    """Cut the word so that its pieces begin with as much of their lemmas as they can.

    A linking letter or an ending stays with the piece before it, and a hyphen belongs to no piece.

    >>> split_word("fiskebøkene", Span(0, 11), ["fisk", "bok"])
    [Span(start=0, end=5), Span(start=5, end=11)]
    """
    places = [at for at in range(*word) if text[at].isalnum()]
    if len(places) < len(lemmas):
        return [word] * len(lemmas)
    spelling, keys = _bare(text[slice(*word)]), [_bare(lemma) for lemma in lemmas]

    @cache
    def best(part: int, start: int) -> tuple[int, tuple[int, ...]]:
        """The number of matching letters from this part on, and where each of these parts starts."""
        matching = Prefix.similarity(spelling[start:], keys[part])
        following = len(keys) - part - 1
        if not following:
            return matching, (start,)
        ends = range(start + 1, len(spelling) - following + 1)
        end = max(ends, key=lambda end: min(matching, end - start) + best(part + 1, end)[0])
        score, starts = best(part + 1, end)
        return min(matching, end - start) + score, (start, *starts)

    cuts = [*(places[start] for start in best(0, 0)[1]), word.end]
    return [_trimmed(text, start, end) for start, end in pairwise(cuts)]


def _bare(word: str) -> str:
    """The word's letters and digits, without case or accents, since a plural may add an umlaut."""
    return "".join(unicodedata.normalize("NFD", letter.lower())[0] for letter in word if letter.isalnum())


def _trimmed(text: str, start: int, end: int) -> Span:
    while unicodedata.category(text[end - 1])[0] not in "LMN":
        end -= 1
    return Span(start, end)
