"""Correcting the lemma of one word in a text, and of the ratings that were given under the wrong one."""

from dataclasses import replace

from sqlite_utils import Database

from ordvis.pair import Pair
from ordvis.pipeline import rank
from ordvis.ranking.click import Click
from webapp.annotation.ratings import correct_analysis
from webapp.library.chosen_lemmas import WordLocation, choose_lemma, chosen_lemma
from webapp.reading.panel import item_of
from webapp.store.database import writing


def correct_lemma(db: Database, pair: Pair, location: WordLocation, click: Click, ranker: str) -> None:
    """A click with no lemma or part of speech leaves the choice to the tagger, and changes no rating."""
    if not (click.lemma or click.pos):
        choose_lemma(db, location, "", "")
        return
    result = rank(pair, click, ranker)
    item, new = item_of(pair, click.text, result), result.analysis
    # The word may have been rated under the tagger's guess, or under an earlier correction.
    earlier = [
        rank(pair, replace(click, lemma=lemma, pos=pos), ranker).analysis
        for lemma, pos in {("", ""), chosen_lemma(db, location)}
    ]
    with writing(db):
        choose_lemma(db, location, click.lemma, click.pos)
        # The word's synonyms are rated as a separate item, which is corrected too.
        for rated in {item, replace(item, target=item.source)}:
            for old in earlier:
                correct_analysis(db, location.person, rated, (old.lemma, old.pos), (new.lemma, new.pos))
