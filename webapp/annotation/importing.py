"""Importing a spreadsheet of raw ratings. Either all of its rows are stored, or none."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from ordvis.errors import UserError
from ordvis.resources.installed import Languages
from webapp.accounts.members import name_key
from webapp.annotation.lemmas import tagged
from webapp.annotation.ratings import Item, item_ids
from webapp.annotation.raw_parsing import ImportOptions, RawRating, file_bytes, read_ratings
from webapp.annotation.spellings import known_spelling
from webapp.annotation.tasks import add_task
from webapp.languages.installed import AppLanguages
from webapp.store.database import now, writing
from webapp.store.rows import insert_rows

_PSEUDONYM = re.compile("rater-[0-9a-f]{10}")
_DETECTED = ImportOptions()
# The rating and its time, by item, person and translation.
_Stored = dict[tuple[int, int, str], tuple[str, str]]


class RatingsImportSummary(NamedTuple):
    added: int
    changed: int
    # Rows that are the same as the stored rating, or older than it.
    unchanged: int
    # The number of people with accounts whose own choice of native languages was kept, although the file
    # differs.
    kept_native: int


def import_ratings(
    db: Database, languages: Languages, data: bytes, name: str, options: ImportOptions = _DETECTED
) -> RatingsImportSummary:
    rows = read_ratings(
        data, name, {digest for (digest,) in db.execute("SELECT digest FROM items")}, languages.code, options
    )
    # Tagging is done before the write lock is taken, so that no one's rating has to wait for it.
    rows = _with_lemmas(rows, languages)
    with writing(db):
        people = {annotator: _person(db, annotator) for annotator in dict.fromkeys(r.annotator for r in rows)}
        kept_native = _store_native_languages(db, rows, people, name)
        ids = item_ids(db, {row.item: None for row in rows})
        stored = _stored_ratings(db, ids)
        distinct = _distinct(_respelled(rows, people, ids, stored), people, name)
        outcomes = _store_ratings(db, distinct, people, ids, stored)
    return RatingsImportSummary(
        outcomes["added"], outcomes["changed"], len(rows) - outcomes.total(), kept_native
    )


def import_file(
    db: Database, instance: Path, path: Path, name: str, options: ImportOptions
) -> RatingsImportSummary:
    """Import a file. It takes the instance folder, since ``Languages`` cannot be sent to a child process."""
    return import_ratings(db, AppLanguages(instance), file_bytes(path, name), name, options)


def _with_lemmas(rows: Sequence[RawRating], languages: Languages) -> list[RawRating]:
    # Only rows exported by Ordvis have a place. If such a row has a lemma but no word class, none was shown,
    # so it is not tagged.
    found = tagged(
        languages, ((r.item, r.lemma, r.pos) for r in rows if not (r.lemma and (r.pos or r.place)))
    )
    return [
        row._replace(lemma=tags[0], pos=tags[1])
        if (tags := found.get((row.item, row.lemma, row.pos)))
        else row
        for row in rows
    ]


def _person(db: Database, annotator: str) -> int:
    key = name_key(annotator)
    sql = "SELECT id FROM people WHERE pseudonym = :key OR name_key = :key ORDER BY pseudonym != :key"
    if found := db.execute(sql, {"key": key}).fetchone():
        return int(found[0])
    if _PSEUDONYM.fullmatch(key):
        return db.execute("INSERT INTO people (pseudonym) VALUES (?)", [key]).lastrowid or 0
    return db.execute("INSERT INTO people (name, name_key) VALUES (?, ?)", [annotator, key]).lastrowid or 0


def _store_native_languages(
    db: Database, rows: Sequence[RawRating], people: dict[str, int], name: str
) -> int:
    firsts: dict[tuple[int, str], RawRating] = {}
    for row in rows:
        first = firsts.setdefault((people[row.annotator], row.item.source), row)
        if first.native != row.native:
            raise UserError(
                "%(name)s, line %(line)s: this line and line %(first)s disagree about whether %(annotator)s "
                "is a native speaker of “%(language)s”. Correct one of them.",
                name=name,
                line=row.line,
                first=first.line,
                annotator=row.annotator,
                language=row.item.source,
            )
    native_speakers = set(db.execute("SELECT person, language FROM native_languages"))
    accounts = {person for (person,) in db.execute("SELECT id FROM people WHERE password_hash IS NOT NULL")}
    differing = [key for key, row in firsts.items() if row.native != (key in native_speakers)]
    for key in differing:
        if key[0] in accounts:
            continue
        if key in native_speakers:
            db.execute("DELETE FROM native_languages WHERE person = ? AND language = ?", key)
        else:
            db.execute("INSERT INTO native_languages VALUES (?, ?)", key)
    return len({person for person, _ in differing} & accounts)


def _stored_ratings(db: Database, ids: dict[Item, int]) -> _Stored:
    sql = """SELECT item, person, translation, rating, rated_at FROM ratings
             WHERE item IN (SELECT value FROM json_each(?))"""
    return {found[:3]: found[3:] for found in db.execute(sql, [json.dumps([*ids.values()])])}


def _respelled(
    rows: Sequence[RawRating], people: dict[str, int], ids: dict[Item, int], stored: _Stored
) -> Iterator[RawRating]:
    """Give translations that differ only in case one spelling, unless someone saw or rated both."""
    known: dict[int, dict[str, None]] = defaultdict(dict)
    for item, _, translation in stored:
        known[item][translation] = None
    for item, shown in dict.fromkeys((ids[row.item], row.shown) for row in rows):
        known[item] |= dict.fromkeys(json.loads(shown))
    firsts: dict[tuple[int, int, str], str] = {}
    for row in rows:
        first = firsts.setdefault(
            (ids[row.item], people[row.annotator], row.translation.lower()), row.translation
        )
        if first != row.translation:
            known[ids[row.item]] |= dict.fromkeys((first, row.translation))
    for row in rows:
        spellings = known[ids[row.item]]
        if row.translation not in spellings:
            row = row._replace(translation=known_spelling(row.translation, spellings))
            spellings[row.translation] = None
        yield row


def _distinct(rows: Iterable[RawRating], people: dict[str, int], name: str) -> list[RawRating]:
    firsts: dict[tuple[Item, str, int], RawRating] = {}
    for row in rows:
        first = firsts.setdefault((row.item, row.translation, people[row.annotator]), row)
        if first.rating != row.rating:
            raise UserError(
                "%(name)s, line %(line)s: %(annotator)s rates “%(translation)s” differently on line "
                "%(first)s. Keep one of the two.",
                name=name,
                line=row.line,
                first=first.line,
                annotator=row.annotator,
                translation=row.translation,
            )
    return list(firsts.values())


def _store_ratings(
    db: Database, rows: Sequence[RawRating], people: dict[str, int], ids: dict[Item, int], before: _Stored
) -> Counter[str]:
    task_of, time = cache(partial(_task, db)), now()
    outcomes: Counter[str] = Counter()
    asked: dict[tuple[int, int], list[RawRating]] = {}
    new = []
    for row in rows:
        item = ids[row.item]
        key = (item, people[row.annotator], row.translation)
        stored = before.get(key)
        if stored and (stored[0] == row.rating or _is_older(row.rated_at, stored[1])):
            continue
        outcomes["changed" if stored else "added"] += 1
        task = task_of(row.task, row.task_key) if row.task else None
        origin = (row.place or "import", max(row.rated_at or time, stored[1] if stored else ""), task)
        new.append((*key, row.rating, row.lemma, row.pos, row.shown, *origin))
        if task:
            asked.setdefault((task, item), []).append(row)
    insert_rows(db, "INSERT OR REPLACE INTO ratings VALUES {}", new)
    for (task, item), rated in asked.items():
        offered = {text for row in rated for text in json.loads(row.shown) or [row.translation]}
        question = [rated[0].lemma, rated[0].pos, json.dumps(sorted(offered), ensure_ascii=False)]
        db.conn.execute("INSERT OR IGNORE INTO task_items VALUES (?, ?, ?, ?, ?)", [task, item, *question])
    return outcomes


def _is_older(written: str, stored: str) -> bool:
    """Whether a row's time is before the stored one, at the row's own precision.

    A spreadsheet may drop the seconds or the whole time of day, which must not make a row count as older.
    """
    precise_part = written.removesuffix("+00:00").removesuffix(":00").removesuffix("T00:00")
    return precise_part < stored[: len(precise_part)]


def _task(db: Database, title: str, key: str) -> int:
    """The id of the task with this key or, without a key, the latest with this title.

    If there is no such task, a closed one is created.
    """
    sql = "SELECT task FROM task_keys WHERE key = ?" if key else "SELECT max(id) FROM tasks WHERE title = ?"
    found = db.execute(sql, [key or title]).fetchone()
    return int(found[0]) if found and found[0] else add_task(db, title, 1, is_open=False, key=key)
