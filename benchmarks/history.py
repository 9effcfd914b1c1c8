"""Seeded months of use, written straight into a database: people, ratings, tasks, saved words and clicks."""

import json
import random
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice

from sqlite_utils import Database
from werkzeug.security import generate_password_hash

from webapp.accounts.members import open_account
from webapp.accounts.people import LOCAL_PERSON
from webapp.annotation.ratings import RATINGS, Item, item_id
from webapp.store.database import writing

PASSWORD = "a benchmark"
_TERM = timedelta(days=120)
_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
_TASKS, _TASK_ITEMS, _SHOWN = 10, 200, 8
_PASSAGE_CHARACTERS = 250


def _moment(share: float) -> str:
    """This far through a term that ends now."""
    return (datetime.now(UTC) - (1 - share) * _TERM).isoformat(timespec="seconds")


def add_class(db: Database, pupils: int, language: str) -> list[int]:
    """The accounts "teacher", "pupil 0" and so on. Gives their ids, the teacher's first."""
    # A cheap hash, since logging in is not what is measured.
    hashed = generate_password_hash(PASSWORD, "pbkdf2:sha256:1")
    with writing(db):
        people = [open_account(db, "teacher", "teacher", hashed, LOCAL_PERSON)]
        people += [open_account(db, f"pupil {number}", "annotator", hashed) for number in range(pupils)]
        db.conn.executemany(
            "INSERT INTO native_languages VALUES (?, ?)", [(p, language) for p in people[::3]]
        )
    return people


def _items(text: str, pair: str, chance: random.Random) -> Iterator[Item]:
    source, target = pair.split("-")
    words = [word.span() for word in re.finditer(r"\w{4,}", text)]
    for start, end in chance.sample(words, len(words)):
        first = max(0, start - _PASSAGE_CHARACTERS // 2)
        yield Item(source, target, text[first : end + _PASSAGE_CHARACTERS // 2], start - first, end - first)


def _ratings(
    db: Database, text: str, pair: str, people: Sequence[int], count: int
) -> Iterator[tuple[object, ...]]:
    chance, made = random.Random(0), 0
    for number, item in enumerate(_items(text, pair, chance)):
        stored, lemma, at = item_id(db, item), item.passage[item.start : item.end], _moment(made / count)
        pos, shown = _CLASSES[len(lemma) % 4], [f"{lemma.lower()} {sense}" for sense in range(_SHOWN)]
        listed = json.dumps(shown, ensure_ascii=False)
        # In a task, three people rate every translation. In the reader, a few rate the first ones.
        task = number // _TASK_ITEMS + 1 if number < _TASKS * _TASK_ITEMS else None
        raters = chance.sample(people, min(len(people), 3 if task else chance.randint(1, 6)))
        if task:
            db.execute("INSERT OR IGNORE INTO tasks VALUES (?, ?, 4, 1, ?)", [task, f"Task {task}", at])
            db.execute(
                "INSERT OR IGNORE INTO task_items VALUES (?, ?, ?, ?, ?)", [task, stored, lemma, pos, listed]
            )
            steps = [(task, stored, person) for person in raters]
            db.conn.executemany("INSERT OR IGNORE INTO queue_steps VALUES (NULL, ?, ?, ?, 0)", steps)
        usual = chance.choices(RATINGS[:3], k=_SHOWN)
        for person in raters:
            for translation, rating in zip(
                shown[: _SHOWN if task else chance.randint(1, 5)], usual, strict=False
            ):
                given = rating if chance.random() < 0.8 else chance.choice(RATINGS)
                made += 1
                yield (
                    stored,
                    person,
                    translation,
                    given,
                    lemma,
                    pos,
                    listed,
                    "queue" if task else "reader",
                    at,
                    task,
                )


def add_ratings(db: Database, text: str, pair: str, people: Sequence[int], count: int) -> None:
    """On words all over the text. It needs about one word for every five ratings."""
    db.execute("PRAGMA cache_size = -300000")
    with writing(db):
        rows = islice(_ratings(db, text, pair, people, count), count)
        db.conn.executemany("INSERT OR IGNORE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def add_words(db: Database, person: int, pair: str, headwords: Sequence[str]) -> None:
    """Four in five are known. The rest are cards, and half of those have been reviewed."""
    source, target = pair.split("-")
    rows = []
    for number, word in enumerate(headwords):
        at = _moment(number / len(headwords))
        state = ("known", "", at) if number % 5 else ("learning", f"{word} 0", None)
        rows.append((person, source, target, word, word, *state, f"{word} " * 15, len(word), at))
    with writing(db):
        db.conn.executemany(
            """INSERT INTO vocabulary (person, source, target, headword, lemma, status, translation, known_at,
            sentence, "end", created_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            rows,
        )
        db.execute("UPDATE vocabulary SET due_at = created_at WHERE status = 'learning' AND id % 2")
        db.execute(
            """INSERT INTO reviews SELECT NULL, vocabulary.id, person, value, created_at
            FROM vocabulary, json_each('[1, 3, 3, 3, 4]') WHERE due_at IS NOT NULL"""
        )


def add_clicks(db: Database, text_id: int, people: Sequence[int], headwords: Sequence[str]) -> None:
    """Each person has looked up a fifth of these."""
    chance = random.Random(0)
    rows = [
        (text_id, p, word, word) for p in people for word in chance.sample(headwords, len(headwords) // 5)
    ]
    with writing(db):
        db.conn.executemany("INSERT OR IGNORE INTO clicks VALUES (?, ?, ?, 'NOUN', ?, 1)", rows)


def count_words(db: Database, text_id: int, headwords: Sequence[str]) -> None:
    """As if the count for "You know …% of the words" had ended."""
    with writing(db):
        db.conn.executemany(
            "INSERT INTO text_words (text, headword, spelling, others, count) VALUES (?, ?, ?, '{}', 1)",
            [(text_id, word, word) for word in headwords],
        )
        db.execute("UPDATE texts SET counted_pages = pages WHERE id = ?", [text_id])
