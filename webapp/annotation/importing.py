"""Storing a spreadsheet of raw ratings: all of it, or nothing."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from webapp.accounts.members import name_key
from webapp.annotation.ratings import Item, item_ids
from webapp.annotation.raw_reading import RawRating, read_ratings
from webapp.errors import UserError
from webapp.languages.installed import Languages
from webapp.ranking.candidates import subject_of
from webapp.ranking.click import Click
from webapp.ranking.context import Surroundings
from webapp.store.database import now, writing
from webapp.store.rows import insert_rows
from webapp.text.words import Span

_PSEUDONYM = re.compile("rater-[0-9a-f]{10}")


class Summary(NamedTuple):
    added: int
    changed: int
    # The same as what is stored, or older.
    unchanged: int
    # People with a password whose own choice of native languages was kept, though the file differs.
    kept_native: int


def import_ratings(db: Database, languages: Languages, data: bytes, name: str) -> Summary:
    rows = read_ratings(data, name, {digest for (digest,) in db.execute("SELECT digest FROM items")})
    # Before the write lock is taken, so that no one's rating has to wait for the tagger.
    rows = _with_lemmas(rows, languages)
    with writing(db):
        people = {annotator: _person(db, annotator) for annotator in dict.fromkeys(r.annotator for r in rows)}
        kept_native = _store_natives(db, rows, people, name)
        distinct = _distinct(rows, people, name)
        outcomes = _store_ratings(db, distinct, people)
    return Summary(outcomes["added"], outcomes["changed"], len(rows) - outcomes.total(), kept_native)


def import_into(db: Database, instance: Path, data: bytes, name: str) -> Summary:
    """For another process, to which open languages cannot be sent."""
    return import_ratings(db, Languages(instance), data, name)


def _with_lemmas(rows: Sequence[RawRating], languages: Languages) -> list[RawRating]:
    can_rank, pair = cache(languages.can_rank), cache(languages.pair)

    def tagged(item: Item, lemma: str, pos: str) -> dict[str, str]:
        span = Span(item.start, item.end)
        if not can_rank(item.source, item.target):
            return {"lemma": lemma or item.passage[slice(*span)].lower(), "pos": pos or "X"}
        own = pair(item.source, item.target)
        tokens = Surroundings(own, item.passage, span).tokens
        reading = subject_of(own, Click(item.passage, span, lemma, pos, alone=True), tokens).readings[0]
        return {"lemma": lemma or reading.lemma, "pos": pos or reading.pos}

    # An exported row says where it was made. If it has no word class, then none was shown.
    lacking = {(r.item, r.lemma, r.pos) for r in rows if not (r.lemma and (r.pos or r.place))}
    # In order of passage, because the tagger remembers only its latest sentences.
    found = {key: tagged(*key) for key in sorted(lacking, key=lambda key: key[0].passage)}
    return [
        row._replace(lemma=tags["lemma"], pos=tags["pos"])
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


def _store_natives(db: Database, rows: Sequence[RawRating], people: dict[str, int], name: str) -> int:
    firsts: dict[tuple[int, str], RawRating] = {}
    for row in rows:
        first = firsts.setdefault((people[row.annotator], row.item.source), row)
        if first.native != row.native:
            raise UserError(
                "%(name)s, line %(line)s: line %(first)s says the opposite about whether %(annotator)s is a "
                "native speaker of “%(language)s”. Make them agree.",
                name=name,
                line=row.line,
                first=first.line,
                annotator=row.annotator,
                language=row.item.source,
            )
    natives = set(db.execute("SELECT person, language FROM native_languages"))
    accounts = {person for (person,) in db.execute("SELECT id FROM people WHERE password_hash IS NOT NULL")}
    differing = [key for key, row in firsts.items() if row.native != (key in natives)]
    for key in differing:
        if key[0] in accounts:
            continue
        if key in natives:
            db.execute("DELETE FROM native_languages WHERE person = ? AND language = ?", key)
        else:
            db.execute("INSERT INTO native_languages VALUES (?, ?)", key)
    return len({person for person, _ in differing} & accounts)


def _distinct(rows: Sequence[RawRating], people: dict[str, int], name: str) -> list[RawRating]:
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


def _store_ratings(db: Database, rows: Sequence[RawRating], people: dict[str, int]) -> Counter[str]:
    ids, task_of, time = item_ids(db, {row.item: None for row in rows}), cache(partial(_task, db)), now()
    sql = """SELECT item, person, translation, rating, rated_at FROM ratings
             WHERE item IN (SELECT value FROM json_each(?))"""
    before = {found[:3]: found[3:] for found in db.execute(sql, [json.dumps([*ids.values()])])}
    outcomes: Counter[str] = Counter()
    asked: dict[tuple[int, int], list[RawRating]] = {}
    new = []
    for row in rows:
        item = ids[row.item]
        key = (item, people[row.annotator], row.translation)
        stored = before.get(key)
        if stored and (stored[0] == row.rating or (row.rated_at and row.rated_at < stored[1])):
            continue
        outcomes["changed" if stored else "added"] += 1
        task = task_of(row.task) if row.task else None
        origin = (row.place or "import", row.rated_at or time, task)
        new.append((*key, row.rating, row.lemma, row.pos, row.shown, *origin))
        if task:
            asked.setdefault((task, item), []).append(row)
    insert_rows(db, "INSERT OR REPLACE INTO ratings VALUES {}", new)
    for (task, item), rated in asked.items():
        offered = {text for row in rated for text in json.loads(row.shown) or [row.translation]}
        question = [rated[0].lemma, rated[0].pos, json.dumps(sorted(offered), ensure_ascii=False)]
        db.conn.execute("INSERT OR IGNORE INTO task_items VALUES (?, ?, ?, ?, ?)", [task, item, *question])
    return outcomes


def _task(db: Database, title: str) -> int:
    """The latest task with this title, or a new and closed one."""
    if found := db.execute("SELECT max(id) FROM tasks WHERE title = ?", [title]).fetchone()[0]:
        return int(found)
    sql = "INSERT INTO tasks (title, raters_wanted, is_open, created_at) VALUES (?, 1, 0, ?)"
    return db.execute(sql, [title, now()]).lastrowid or 0
