"""A teacher's decisions on translations. They are stored beside the ratings, and never change one."""

from sqlite_utils import Database

from ordvis.errors import UserError
from ordvis.evaluation.gold_rows import VALUES
from webapp.annotation.ratings import Item
from webapp.store.database import now, writing


def decide(db: Database, teacher: int, item: int, translation: str, rating: str) -> None:
    """Store a teacher's decision on a translation of an item. A rating of "" removes the decision."""
    if rating not in (*VALUES, ""):
        raise UserError("A decision must be good, acceptable or wrong.")
    with writing(db):
        db.execute("DELETE FROM decisions WHERE item = ? AND translation = ?", [item, translation])
        if rating:
            db.execute(
                "INSERT INTO decisions VALUES (?, ?, ?, ?, ?)", [item, translation, rating, teacher, now()]
            )


def decisions_on(db: Database, item: Item) -> dict[str, str]:
    sql = "SELECT translation, rating FROM items JOIN decisions ON id = item WHERE digest = ?"
    return dict(db.execute(sql, [item.digest]).fetchall())
