"""Which rated or settled passages come from private texts. Practice and exports must not publish those."""

import json
from collections import defaultdict
from collections.abc import Collection

from sqlite_utils import Database

# The items that may be private. An item is not private if it is in a task or was rated outside the reader,
# since a teacher then gave it to the raters. Nor is it if a teacher has both rated and settled it.
_ONLY_READ = """
    SELECT id, passage FROM items
    WHERE (:among IS NULL OR id IN (SELECT value FROM json_each(:among)))
        AND NOT EXISTS (SELECT 1 FROM task_items WHERE item = items.id)
        AND NOT EXISTS (
            SELECT 1 FROM ratings WHERE item = items.id
                AND (place != 'reader' OR person IN (SELECT teacher FROM decisions WHERE item = items.id))
        )"""
_PAGES = """
    SELECT body, owner, id IN (SELECT text FROM assignments) AS is_assigned
    FROM texts CROSS JOIN pages ON pages.text = texts.id
    WHERE deleted_at IS NULL AND (is_assigned OR owner IN (SELECT teacher FROM decisions))"""


def has_accounts(db: Database) -> bool:
    """Whether anyone has an account. If not, every passage belongs to the one user."""
    return bool(db.execute("SELECT 1 FROM people WHERE password_hash IS NOT NULL").fetchone())


def private_items(db: Database, among: Collection[int] | None = None) -> set[int]:
    """The ids of the items in no task, no assigned text, and no text of a teacher who settled them."""
    values = {"among": None if among is None else json.dumps(list(among))}
    passages: dict[int, str] = dict(db.execute(_ONLY_READ, values).fetchall())
    settlers = set(db.execute("SELECT item, teacher FROM decisions"))
    # Searching every page for every passage would be slow, so passages are indexed by their longest word. A
    # passage's first and last words are not used, because they may be cut from longer ones.
    by_word = defaultdict(list)
    for item, passage in passages.items():
        by_word[max(passage.split()[1:-1], key=len, default="")].append(item)
    private = set(passages)
    for body, owner, is_assigned in db.execute(_PAGES).fetchall() if private else ():
        for word in by_word.keys() & {"", *body.split()}:
            found = (item for item in by_word[word] if item in private and passages[item] in body)
            private -= {item for item in found if is_assigned or (item, owner) in settlers}
    return private
