"""Giving one spelling to a translation that people type in different letter case, so it counts once."""

from collections.abc import Iterable, Sequence

from sqlite_utils import Database


def known_spelling(typed: str, known: Iterable[str]) -> str:
    """The first known spelling that differs only in case, unless the typed one is known itself.

    >>> known_spelling("Duvet", ["dune", "duvet"]), known_spelling("turkey", ["Turkey", "turkey"])
    ('duvet', 'turkey')
    """
    alike = [text for text in known if text.lower() == typed.lower()]
    return alike[0] if alike and typed not in alike else typed


def spelling_for(db: Database, item: int, typed: str, shown: Sequence[str]) -> str:
    """How to store a translation of this item: as it was shown, or as someone has typed it before."""
    sql = """SELECT translation FROM ratings WHERE item = :item
             UNION SELECT translation FROM decisions WHERE item = :item"""
    return known_spelling(typed, [*shown, *(text for (text,) in db.execute(sql, {"item": item}))])
