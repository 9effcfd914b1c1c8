"""People, and the languages that they speak natively."""

from collections.abc import Iterable

from sqlite_utils import Database

from webapp.store.database import writing

# The one person of an instance without accounts.
LOCAL_PERSON = 1


def native_languages(db: Database, person: int) -> set[str]:
    return {row[0] for row in db.execute("SELECT language FROM native_languages WHERE person = ?", [person])}


def set_native_languages(db: Database, person: int, languages: Iterable[str]) -> None:
    with writing(db):
        db.execute("DELETE FROM native_languages WHERE person = ?", [person])
        db.conn.executemany(
            "INSERT INTO native_languages VALUES (?, ?)", [(person, code) for code in set(languages)]
        )
