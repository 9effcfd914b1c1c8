"""Everything stored about one person: handing it over, and erasing it.

The tables are found by their foreign keys, so a new table is covered as soon as it refers to ``people``.
"""

from collections.abc import Iterator
from typing import Any

from sqlite_utils import Database

from webapp.accounts.members import refuse_last_teacher
from webapp.store.database import writing

# ``code`` is the hash of a reset link, and ``digest`` and ``name_key`` only serve look-ups.
_WITHHELD = {"password_hash", "token_hash", "code", "digest", "name_key"}


def _references(db: Database, parent: str) -> Iterator[tuple[str, str]]:
    """The tables and columns that refer to this table."""
    yield from db.execute(
        'SELECT t.name, k."from" FROM sqlite_master t, pragma_foreign_key_list(t.name) k '
        "WHERE t.type = 'table' AND k.\"table\" = ? ORDER BY 1, 2",
        [parent],
    ).fetchall()


def _own_items(db: Database) -> str:
    """A query for the items that the rows of ``:person`` refer to."""
    to_items = dict(_references(db, "items"))
    return " UNION ".join(
        f'SELECT "{to_items[table]}" FROM "{table}" WHERE "{column}" = :person'
        for table, column in _references(db, "people")
        if table in to_items
    )


def personal_data(db: Database, person: int) -> dict[str, list[dict[str, Any]]]:
    """The person's rows, by table."""
    conditions = [
        ("people", "id = :person"),
        *((table, f'"{column}" = :person') for table, column in _references(db, "people")),
        *((table, "text IN (SELECT id FROM texts WHERE owner = :person)") for table in ("pages", "chapters")),
        ("items", f"id IN ({_own_items(db)})"),
    ]
    data: dict[str, list[dict[str, Any]]] = {}
    for table, condition in conditions:
        rows = db.query(f'SELECT * FROM "{table}" WHERE {condition}', {"person": person})
        data.setdefault(table, []).extend(
            {column: value for column, value in row.items() if column not in _WITHHELD} for row in rows
        )
    return data


def erase(db: Database, person: int) -> None:
    """Delete the person, their rows, and the passages that only they kept in the database."""
    # Otherwise SQLite may leave the deleted text in the file's free pages.
    db.execute("PRAGMA secure_delete = ON")
    with writing(db):
        refuse_last_teacher(db, person)
        own = f"SELECT json_group_array(id) FROM items WHERE id IN ({_own_items(db)})"
        (touched,) = db.execute(own, {"person": person}).fetchone()
        db.execute("DELETE FROM people WHERE id = ?", [person])
        unused = "".join(
            f' AND NOT EXISTS (SELECT 1 FROM "{table}" WHERE "{column}" = items.id)'
            for table, column in _references(db, "items")
        )
        db.execute(f"DELETE FROM items WHERE id IN (SELECT value FROM json_each(?)){unused}", [touched])
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
