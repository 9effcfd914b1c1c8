"""Which headword each word of a page stands for, and how well the reader knows it."""

from itertools import islice
from typing import NamedTuple

from sqlite_utils import Database

from ordvis.nlp.headwords import headword_of
from ordvis.nlp.segmentation import Span
from ordvis.pair import Pair
from ordvis.pipeline import rank
from ordvis.ranking.click import Click
from webapp.library.chosen_lemmas import WordLocation, chosen_lemma, chosen_on_page
from webapp.library.known_words import LIKELY, NOT_VOCABULARY, analyses_of
from webapp.library.texts import Text
from webapp.study.vocabulary import saved_spellings, statuses

# Bounds the time that the ranker may add to opening a page.
_MOST_RANKED = 25


class Mark(NamedTuple):
    headword: str
    pos: str
    # "new", or one of the vocabulary's statuses.
    status: str


def click_at(db: Database, location: WordLocation, body: str) -> Click:
    return Click(body, Span(location.start, location.end), *chosen_lemma(db, location))


def marks_of(db: Database, person: int, pair: Pair, text: Text, number: int, body: str) -> dict[Span, Mark]:
    """Names and numbers are left out."""
    tokens = [token for token in pair.analyser.page(body) if any(map(str.isalpha, body[slice(*token.span)]))]
    options = {token.span: analyses_of(token) for token in tokens}
    for place, chosen in chosen_on_page(db, text.id, person, number).items():
        if (span := Span(*place)) in options:
            options[span] = (rank(pair, Click(body, span, *chosen), "dictionary").analysis,)
    keys = {span: [headword_of(pair.lexicon, r) for r in analyses] for span, analyses in options.items()}
    saved_statuses = statuses(db, person, pair.source, (key for own in keys.values() for key in own))
    # The ranker may prefer another analysis to the tagger's first, and the panel saves the ranker's choice.
    # Ranking a word takes as long as a click, so it is done only if the other analysis is likely, or if the
    # reader saved it with this spelling.
    rivals = [
        (span, key, analysis)
        for span, own in keys.items()
        if own[0] not in saved_statuses
        for key, analysis in zip(own, options[span], strict=True)
        if key in saved_statuses
    ]
    saved = saved_spellings(db, person, pair.source, (key for _, key, _ in rivals))
    doubtful = {
        span: None
        for span, key, analysis in rivals
        if analysis.weight >= LIKELY or (key, body[slice(*span)].lower()) in saved
    }
    for span in islice(doubtful, _MOST_RANKED):
        analysis = rank(pair, Click(body, span)).analysis
        options[span], keys[span] = (analysis,), [headword_of(pair.lexicon, analysis)]
    return {
        span: Mark(keys[span][0], analyses[0].pos, saved_statuses.get(keys[span][0], "new"))
        for span, analyses in options.items()
        if analyses[0].pos not in NOT_VOCABULARY
    }
