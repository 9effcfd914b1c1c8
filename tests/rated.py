"""Ratings written as letters."""

from webapp.annotation.ratings import RATINGS, Item, Showing, rate
from webapp.store.database import writing

LETTERS = {rating[0]: rating for rating in RATINGS}


def store(db, *raters, pos="NOUN", place="queue", source="nn"):
    """One string a rater, one letter a unit, and "-" for a gap. An item has two units."""
    with writing(db):
        for person, letters in enumerate(raters, 1):
            db.execute("INSERT OR IGNORE INTO people (id) VALUES (?)", [person])
            for unit, letter in enumerate(letters):
                if letter != "-":
                    item = Item(source, "en", f"dyne {pos} {place} {unit // 2}", 0, 4)
                    showing = Showing(item, "dyne", pos, (), place)
                    rate(db, person, showing, ("duvet", "dune")[unit % 2], LETTERS[letter])
