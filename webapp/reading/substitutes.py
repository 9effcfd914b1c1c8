"""The substitutes for a word, with the reader's ratings and the teacher's decisions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlite_utils import Database

from ordvis.lexicon.model import CONTENT_CLASSES, Source
from ordvis.nlp.segmentation import Span
from ordvis.nlp.tokens import Analysis
from ordvis.pair import Pair
from ordvis.pipeline import rank
from ordvis.ranking.click import Click
from ordvis.ranking.synonyms import is_easier
from webapp.annotation.decisions import decisions_on
from webapp.annotation.ratings import Showing, ratings_of
from webapp.reading.panel import item_of, marked_span
from webapp.reading.senses import DECIDED_ORDER, Row, settled_beyond, suggested_beyond

MOST_SHOWN = 15
# X is for a phrase, or a word whose class no one knows.
_WITH_SUBSTITUTES = (*CONTENT_CLASSES, "X", "")


class Substitute(NamedTuple):
    row: Row
    decision: str
    is_easier: bool = False
    # As in ``lexicon.model.RELATIONS``, or "" for a synonym.
    relation: str = ""


@dataclass(frozen=True)
class SubstituteList:
    # Those settled as good come first, and those settled as wrong last.
    listed: Sequence[Substitute]
    decisions: dict[str, str]
    has_ratings: bool
    # What the reader rated that is not listed.
    suggestions: Sequence[Row]
    showing: Showing
    sources: tuple[Source, ...]


def may_have_substitutes(analysis: Analysis) -> bool:
    return analysis.pos in _WITH_SUBSTITUTES


def click_for_substitutes(text: str, spans: Sequence[Span], analysis: Analysis) -> Click:
    """The word or expression that the translations are about, whichever of its parts was clicked."""
    return Click(text, marked_span(text, spans), analysis.lemma, analysis.pos)


def substitutes_for(db: Database, person: int, pair: Pair, click: Click, ranker: str) -> SubstituteList:
    result = rank(pair, click, ranker)
    item = item_of(pair, click.text, result)
    ratings, decisions = ratings_of(db, person, item), decisions_on(db, item)
    best = result.translations[:MOST_SHOWN]
    listed = []
    for translation in best:
        candidate, score = translation.candidate, translation.score
        text, found = candidate.text, candidate.listed
        strength = None if text in decisions else score / best[0].score
        row = Row(text, strength, ratings.get(text, ""), found.sources if found else ())
        relation = found.places[0].relation if found else ""
        listed.append(Substitute(row, decisions.get(text, ""), is_easier(pair, candidate), relation))
    listed += [Substitute(row, decisions[row.text]) for row in settled_beyond(best, ratings, decisions)]
    listed.sort(key=lambda substitute: DECIDED_ORDER.get(substitute.decision, 0))
    shown = tuple(substitute.row.text for substitute in listed)
    analysis = result.analysis
    return SubstituteList(
        listed,
        decisions,
        bool(ratings),
        suggested_beyond(shown, ratings),
        Showing(item, analysis.lemma, analysis.pos, shown),
        tuple(dict.fromkeys(source for substitute in listed for source in substitute.row.sources)),
    )
