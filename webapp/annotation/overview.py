"""The size of the rated corpus."""

from typing import NamedTuple

from sqlite_utils import Database

from webapp.annotation.selection import EVERYTHING, Selection


class Overview(NamedTuple):
    # A lemma counts once for each language and word class.
    lemmas: int
    contexts: int
    raters: int
    # A translation counts once for each context.
    translations: int
    # This includes the "unknown" ratings.
    ratings: int


def overview(db: Database, selection: Selection = EVERYTHING) -> Overview:
    condition, values = selection.where()
    sql = f"""
        WITH chosen AS (
            SELECT source, lemma, pos, item, person, translation
            FROM ratings JOIN items ON items.id = item WHERE {condition}
        )
        SELECT (SELECT count(*) FROM (SELECT DISTINCT source, lemma, pos FROM chosen WHERE lemma != '')),
               count(DISTINCT item), count(DISTINCT person),
               (SELECT count(*) FROM (SELECT DISTINCT item, translation FROM chosen)), count(*)
        FROM chosen
    """
    return Overview(*db.execute(sql, values).fetchone())


def mixes_kinds(db: Database, selection: Selection) -> bool:
    """Whether both translations and synonyms were rated, in which case the figures mix the two."""
    condition, values = selection.where()
    rated = f"SELECT 1 FROM ratings WHERE item = items.id AND {condition}"
    sql = f"SELECT count(DISTINCT source = target) FROM items WHERE EXISTS ({rated})"
    return bool(db.execute(sql, values).fetchone()[0] > 1)
