"""Exporting and erasing everything that is stored about one person.

The tables are found by their foreign keys, so a new table is covered as soon as it refers to ``people``.
"""

import logging
import sqlite3
from collections.abc import Iterator
from typing import Any

from sqlite_utils import Database

from webapp.accounts.members import retire_teacher, teachers
from webapp.store.database import writing
from webapp.store.wiping import request_wipe, wipe_if_requested

# These columns are not exported. The first three hold the hashes of secrets, and the others are only keys for
# look-ups.
_WITHHELD = {"password_hash", "token_hash", "code", "digest", "form_digest", "name_key"}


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


def erase(db: Database, person: int, new_owner: int | None = None) -> None:
    """Delete the person, their rows, and every passage that nothing uses any more.

    Texts that they assigned go to ``new_owner``, or else to the remaining teacher with the oldest account.
    """
    with writing(db):
        retire_teacher(db, person)
        others = (teacher.id for teacher in teachers(db) if teacher.id != person)
        if new_owner := new_owner or min(others, default=None):
            db.execute(
                "UPDATE texts SET owner = ? "
                "WHERE owner = ? AND deleted_at IS NULL AND id IN (SELECT text FROM assignments)",
                [new_owner, person],
            )
        db.execute("DELETE FROM people WHERE id = ?", [person])
        # Every unused item is deleted, not only those that the person's rows referred to, because a rating
        # that was taken back leaves its passage behind.
        unused = " AND ".join(
            f'NOT EXISTS (SELECT 1 FROM "{table}" WHERE "{column}" = items.id)'
            for table, column in _references(db, "items")
        )
        db.execute(f"DELETE FROM items WHERE {unused}")
        request_wipe(db.conn)
    try:
        wipe_if_requested(db.conn)
    except sqlite3.OperationalError as error:
        # The person's rows are deleted anyway, and the server tries the wipe again later.
        logging.getLogger(__name__).warning("Deleted data is not yet wiped from the disk: %s", error)
