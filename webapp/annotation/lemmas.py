"""A lemma and a part of speech for items that came without them."""

from collections.abc import Iterable
from functools import cache

from ordvis.nlp.segmentation import Span
from ordvis.ranking.candidates import clicked_word
from ordvis.ranking.click import Click
from ordvis.ranking.context import Context
from ordvis.resources.installed import Languages
from webapp.annotation.ratings import Item

# An item with its lemma and its part of speech, each of which may be "".
Untagged = tuple[Item, str, str]


def tagged(languages: Languages, words: Iterable[Untagged]) -> dict[Untagged, tuple[str, str]]:
    """The lemma and part of speech of each word.

    If its pair is not installed, these are the word in lower case and X.
    """
    can_rank, pair = cache(languages.can_rank), cache(languages.pair)

    def tags(item: Item, lemma: str, pos: str) -> tuple[str, str]:
        span = Span(item.start, item.end)
        if not can_rank(item.source, item.target):
            return lemma or item.passage[slice(*span)].lower(), pos or "X"
        own = pair(item.source, item.target)
        tokens = Context(own, item.passage, span).tokens
        analysis = clicked_word(own, Click(item.passage, span, lemma, pos, alone=True), tokens).analyses[0]
        return lemma or analysis.lemma, pos or analysis.pos

    # The words are sorted by passage, because the tagger caches only its latest sentences.
    return {word: tags(*word) for word in sorted(set(words), key=lambda word: word[0].passage)}
